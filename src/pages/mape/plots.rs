//! The run's timelines and its standings. `truth` says whether what only the simulator knows may be shown.

use tunelab_charts::{Anchor, Axis, Cell, Format, Ink, Plot, Spot, Stroke, Symbol, Table};
use tunelab_engine::mape::{Conditions, Decision, History, Milestone, Script, Strategy, Tally};

use crate::figures::{role_ink, variable_rows};

/// An axis has room for at least this many steps, so that the first few do not stretch across it.
const LEAST_STEPS: usize = 40;

fn steps(title: &str, first: usize, last: usize) -> Axis {
    Axis::linear(title, first as f64, (last + 1).max(LEAST_STEPS) as f64).format(Format::Decimals(0))
}

fn recent_steps(title: &str, history: &History) -> Axis {
    steps(title, history.now.step - history.recent.len(), history.now.step)
}

/// The milestones, ending with the present.
fn milestones(history: &History) -> impl Iterator<Item = &Milestone> + Clone {
    history.milestones.iter().filter(|milestone| milestone.step < history.now.step).chain([&history.now])
}

/// A line wherever the truth changed, with a word at height `y`.
fn mark_disturbances(plot: &mut Plot, script: &Script, y: Option<f64>) {
    let ([first, last], mut before) = (plot.x.ends(), &Conditions::default().harm);
    for Conditions { from, harm, .. } in &script.changes {
        let x = *from as f64 - 0.5;
        if harm != before && (first..last).contains(&x) {
            plot.vertical(x, Stroke::new(Ink::Bad, 1.5).dashed());
            y.inspect(|&y| {
                plot.note([x, y], if harm.is_empty() { "mended" } else { "disturbed" }, Anchor::Left, Ink::Bad)
            });
        }
        before = harm;
    }
}

pub fn timeline(script: &Script, history: &History, truth: bool) -> Plot {
    let columns = &["Step", "Predicted", "Outcome", "True", "Violation"][..if truth { 5 } else { 3 }];
    let mut plot = Plot::new(recent_steps("", history), Axis::probability(""), columns);
    plot.key("predicted", Symbol::Line, Ink::Belief);
    let (mut predicted, mut real) = (vec![], vec![]);
    for moment in &history.recent {
        let x = moment.step as f64;
        predicted.push([x, moment.predicted]);
        real.push([x, moment.truth]);
        if truth && moment.violated {
            plot.block([x - 0.5, x + 0.5], [0.0, 1.0], Ink::Bad.faded(0.13));
        }
        if moment.failed {
            plot.symbol([x, 0.03], Symbol::Cross, 2.5, Ink::Bad);
        }
        let (outcome, violation) =
            (if moment.failed { "failed" } else { "held" }, if moment.violated { "yes" } else { "no" });
        let cells = [
            moment.step.into(),
            Cell::percent(moment.predicted),
            outcome.into(),
            Cell::percent(moment.truth),
            violation.into(),
        ];
        plot.datum(Spot::At(x), None, cells[..columns.len()].into());
    }
    if let [only] = &script.space.requirements[..] {
        plot.horizontal(only.target, Stroke::new(Ink::Text, 1.0));
    }
    if truth {
        plot.key("true", Symbol::Dashes, Ink::Truth);
        plot.key("violation", Symbol::Square, Ink::Bad.faded(0.25));
        plot.line(real, Stroke::new(Ink::Truth, 1.5).dashed());
    }
    plot.key("failed", Symbol::Cross, Ink::Bad);
    plot.line(predicted, Stroke::new(Ink::Belief, 2.0));
    mark_disturbances(&mut plot, script, Some(0.95));
    plot
}

pub fn costs(_: &Script, history: &History, _: bool) -> Plot {
    let most = history.recent.iter().fold(1.0, |most, moment| moment.cost.ceil().max(most));
    let mut plot = Plot::new(recent_steps("step", history), Axis::linear("", 0.0, most), &["Step", "Decision", "Cost"]);
    plot.key("cost of adapting", Symbol::Square, Ink::Configuration);
    plot.key("of exploring", Symbol::Ring, Ink::Muted);
    for moment in &history.recent {
        let x = moment.step as f64;
        match moment.decision {
            Decision::Stay => {}
            Decision::Adapt => plot.block([x - 0.4, x + 0.4], [0.0, moment.cost], Ink::Configuration),
            Decision::Explore => plot.symbol([x, moment.cost], Symbol::Ring, 2.5, Ink::Muted),
        }
        let decision = ["stayed", "adapted", "explored"][moment.decision as usize];
        plot.datum(Spot::At(x), None, vec![moment.step.into(), decision.into(), Cell::fixed(moment.cost, 2)]);
    }
    plot
}

/// A lane for each variable, filled as high as its inclusion probability.
pub fn inclusion(script: &Script, history: &History, requirement: usize) -> Plot {
    let Script { space, .. } = script;
    let mut columns = vec!["Step"];
    columns.extend(space.variables.iter().map(|variable| variable.name.as_str()));
    let mut plot = Plot::new(steps("step", 0, history.now.step), variable_rows(space), &columns);
    plot.key("inclusion probability, 0 to 100% in each lane", Symbol::Square, Ink::Muted);
    let requirement = requirement.min(space.requirements.len() - 1);
    for (index, variable) in space.variables.iter().enumerate() {
        let floor = index as f64 + 0.42;
        let level = |at: &Milestone| [at.step as f64, floor, floor - 0.84 * at.inclusion[requirement][index]];
        plot.block(plot.x.ends(), [floor - 0.84, floor], role_ink(variable).faded(0.08));
        plot.ribbon(&milestones(history).map(level).collect::<Vec<_>>(), role_ink(variable));
    }
    for milestone in milestones(history) {
        let shares = milestone.inclusion[requirement].iter().map(|&share| Cell::percent(share));
        plot.datum(Spot::At(milestone.step as f64), None, [milestone.step.into()].into_iter().chain(shares).collect());
    }
    mark_disturbances(&mut plot, script, None);
    plot
}

fn contestants(truth: bool) -> &'static [Strategy] {
    &Strategy::ALL[..Strategy::ALL.len() - usize::from(!truth)]
}

pub fn race(script: &Script, history: &History, truth: bool) -> Plot {
    const LOOKS: [(Ink, Symbol); 5] = [
        (Ink::Muted, Symbol::Cross),
        (Ink::Series(6), Symbol::Square),
        (Ink::Series(4), Symbol::Triangle),
        (Ink::Belief, Symbol::Dot),
        (Ink::Truth, Symbol::Diamond),
    ];
    let mut columns = vec!["Step"];
    columns.extend(contestants(truth).iter().map(|strategy| strategy.title()));
    let most = history.now.tallies.iter().fold(10, |most, tally| tally.failures.max(most));
    let y = Axis::linear("failures", 0.0, 1.05 * most as f64).format(Format::Decimals(0));
    let mut plot = Plot::new(steps("step", 0, history.now.step), y, &columns);
    for (index, (strategy, (ink, symbol))) in contestants(truth).iter().zip(LOOKS).enumerate() {
        let at = |milestone: &Milestone| [milestone.step as f64, milestone.tallies[index].failures as f64];
        plot.line(milestones(history).map(at).collect(), Stroke::new(ink, 2.0));
        plot.symbol(at(&history.now), symbol, 4.0, ink);
        plot.key(["none", "fixed", "best", "average", "truth"][*strategy as usize], symbol, ink);
    }
    for Milestone { step, tallies, .. } in milestones(history) {
        let counts = [*step].into_iter().chain(tallies.iter().map(|tally| tally.failures));
        plot.datum(Spot::At(*step as f64), None, counts.take(columns.len()).map(Cell::from).collect());
    }
    mark_disturbances(&mut plot, script, Some(most as f64));
    plot
}

pub fn standings(history: &History, truth: bool) -> Table {
    let columns =
        &["Strategy", "Failures", "Adaptations", "Cost", "Violations", "Needless"][..if truth { 6 } else { 4 }];
    let row = |(strategy, tally): (&Strategy, &Tally)| {
        let Tally { failures, adaptations, cost, violations, needless, .. } = *tally;
        let cells = [
            strategy.title().into(),
            failures.into(),
            adaptations.into(),
            Cell::fixed(cost, 1),
            violations.into(),
            needless.into(),
        ];
        cells[..columns.len()].to_vec()
    };
    Table { rows: contestants(truth).iter().zip(&history.now.tallies).map(row).collect(), ..Table::new(columns) }
}
