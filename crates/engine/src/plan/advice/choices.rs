//! Other plans to choose from: cheaper or safer ones, and different ones that are about as good.

use crate::numeric::argsort_descending;
use crate::plan::gene::Gene;
use crate::plan::search::{Aim, Search};
use crate::plan::{Goal, Limit, Plan, Planner, Problem, direct};

/// The curve's budgets, as equal steps of the square root of cost, since the first changes buy the most.
const BUDGETS: u8 = 12;
const MOST_ALTERNATIVES: usize = 3;
/// How many of a plan's changes the search for alternatives tries to do without.
const MOST_AVOIDED: usize = 6;
/// How much quality an alternative may give up.
const SIMILAR: f64 = 0.08;
/// The least distance between two alternatives, summed over the variables in shares of their ranges.
const DIFFERENT: f64 = 0.15;

/// The safest plan for each of a rising series of budgets, from changing nothing to the safest of all.
pub fn trade_off(problem: &Problem) -> Vec<Plan> {
    let aim = Planner::Direct.aim(problem);
    let within = |budget| {
        let targets = vec![0.0; aim.targets.len()];
        direct::plan(Search::new(problem, Aim { goal: Goal::Safest, targets, budget, ..aim.clone() }))
    };
    let safest = within(f64::INFINITY);
    // Narrowed ranges may force a change.
    let least = problem.space().cost(&problem.state, &problem.whole(&problem.configuration(&problem.state)));
    let budget = |step| least + (safest.cost - least) * f64::from(step * step) / f64::from(BUDGETS * BUDGETS);
    let mut plans: Vec<_> = (0..BUDGETS).map(|step| within(budget(step))).collect();
    plans.push(safest);
    plans.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    plans.dedup_by(|dearer, cheaper| dearer.probability() <= cheaper.probability());
    plans
}

/// The direct plan, and then valid plans nearly as good that do without one of its changes, or with half of it.
pub fn alternatives(problem: &Problem) -> Vec<Plan> {
    let (aim, variables) = (Planner::Direct.aim(problem), &problem.space().variables);
    let best = Planner::Direct.plan(problem);
    let apart = |variable: usize, a: &[f64], b: &[f64]| variables[variable].domain.distance(a[variable], b[variable]);
    let sizes: Vec<_> = aim.genes.iter().map(|gene| apart(gene.variable, &problem.state, &best.point)).collect();
    let mut plans = vec![best.clone()];
    for at in argsort_descending(&sizes).into_iter().take(MOST_AVOIDED).filter(|&at| best.valid && sizes[at] > 0.0) {
        let Gene { variable, present, ordered, .. } = aim.genes[at];
        let halfway = ordered.then_some((present + best.point[variable]) / 2.0);
        let rivals = [present].into_iter().chain(halfway).filter_map(|furthest| {
            let limit = Limit::Within { min: present.min(furthest), max: present.max(furthest) };
            let mut narrowed = aim.clone();
            narrowed.genes[at] = Gene::new(variable, &variables[variable], limit, present).ok()?;
            Some(direct::plan(Search::new(problem, narrowed)))
        });
        let distinct = |rival: &Plan, other: &Plan| {
            aim.genes.iter().map(|gene| apart(gene.variable, &rival.point, &other.point)).sum::<f64>() >= DIFFERENT
        };
        let similar = |rival: &Plan| rival.valid && rival.quality(aim.goal) >= best.quality(aim.goal) - SIMILAR;
        let found = rivals.filter(similar).find(|rival| plans.iter().all(|other| distinct(rival, other)));
        plans.extend(found);
        if plans.len() > MOST_ALTERNATIVES {
            break;
        }
    }
    plans[1..].sort_by(|a, b| b.quality(aim.goal).total_cmp(&a.quality(aim.goal)));
    plans
}
