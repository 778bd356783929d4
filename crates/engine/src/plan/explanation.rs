//! A plan in plain words.

use super::{Plan, Problem};
use crate::numeric::argsort;
use crate::space::{SemanticSpace, Variable};

/// More changes than this are counted, not named.
const MOST_NAMED: usize = 4;

pub fn explain(problem: &Problem, plan: &Plan) -> String {
    let space = problem.space();
    let subject = match space.requirements.as_slice() {
        [only] => format!("the chance of \"{}\"", only.name),
        all => format!("the chance of meeting all {} requirements", all.len()),
    };
    let (before, after) = (percent(plan.before.iter().product()), percent(plan.probability()));
    let changes = changes(space, &problem.state, &plan.point);
    let weakest = problem.weakest(&plan.probabilities);
    let (requirement, reached) = (&space.requirements[weakest], plan.probabilities[weakest]);
    if plan.valid {
        let margin = match space.requirements.len() {
            1 => String::new(),
            _ => format!("; the nearest to its target is \"{}\", at {}", requirement.name, percent(reached)),
        };
        let Some(changes) = changes else { return format!("Change nothing: {subject} is already {after}{margin}.") };
        // A plan that gives up probability must say what for.
        let score = space.score(&problem.state);
        let gain = if plan.probability() < plan.before.iter().product() && plan.score > score {
            format!("the score from {score:.2} to {:.2} and ", plan.score)
        } else {
            String::new()
        };
        return format!("{}. This takes {gain}{subject} from {before} to {after}{margin}.", capitalised(&changes));
    }
    let (target, reached) = (percent(requirement.target), short_of(reached, requirement.target));
    let goal = if space.requirements.len() == 1 { format!("the {target} target") } else { "every target".into() };
    format!(
        "No configuration found reaches {goal}. The safest is to {}, which leaves \"{}\" at {reached}.",
        changes.as_deref().unwrap_or("change nothing"),
        requirement.name,
    )
}

/// The changes as one clause, largest first.
pub fn changes(space: &SemanticSpace, from: &[f64], to: &[f64]) -> Option<String> {
    let sizes = space.variables.iter().enumerate().map(|(at, variable)| -variable.domain.distance(from[at], to[at]));
    let mut changed = argsort(&sizes.collect::<Vec<_>>());
    changed.retain(|&at| from[at] != to[at]);
    let named = if changed.len() > MOST_NAMED { MOST_NAMED - 1 } else { changed.len() };
    let mut clauses: Vec<_> =
        changed[..named].iter().map(|&at| change(&space.variables[at], from[at], to[at])).collect();
    if named < changed.len() {
        clauses.push(format!("adjust {} other variables", changed.len() - named));
    }
    let last = clauses.pop()?;
    Some(if clauses.is_empty() { last } else { format!("{} and {last}", clauses.join(", ")) })
}

pub fn change(variable: &Variable, from: f64, to: f64) -> String {
    let Variable { name, domain, unit, .. } = variable;
    if let Some(levels) = domain.levels() {
        return format!("switch {name} from {} to {}", levels[from as usize], levels[to as usize]);
    }
    // From 50 to 500 steps across the range, or finer if the two values would then read alike.
    let (min, max) = domain.bounds();
    let step = f64::min((max - min) / 50.0, (to - from).abs());
    let whole = domain.is_discrete() && from.fract() == 0.0;
    let decimals = if whole { 0 } else { (-libm::log10(step)).ceil().clamp(0.0, 12.0) as usize };
    let verb = if to > from { "raise" } else { "lower" };
    let gap = if unit.is_empty() || unit == "%" || unit == "°" { "" } else { " " };
    format!("{verb} {name} from {from:.decimals$} to {to:.decimals$}{gap}{unit}")
}

pub fn percent(probability: f64) -> String {
    format!("{}%", (100.0 * probability).round() as u32)
}

/// A probability under a target, never rounded so that it reads as the target.
pub fn short_of(probability: f64, target: f64) -> String {
    let (reached, target) = (percent(probability), percent(target));
    if reached == target { format!("just under {target}") } else { reached }
}

/// A clause that starts with one of our own verbs, as the start of a sentence.
pub fn capitalised(clause: &str) -> String {
    clause[..1].to_uppercase() + &clause[1..]
}
