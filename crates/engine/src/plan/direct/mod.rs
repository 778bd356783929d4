//! The direct planner: sequential separable programming.
//!
//! Each round measures what every gene alone does to every requirement, solves that additive model exactly, and tries
//! the answer on the predictors. The first rounds span whole domains and the later ones close in. Nothing is random, so
//! on a smooth predictor the plan follows the state without jitter.

mod knapsack;
mod surrogate;

use self::surrogate::Surrogate;
use super::search::{Aim, Candidate, Search};
use super::{Goal, Plan, Stop, Trace};
use crate::space::Points;

/// Starting points spread over the configurations, per gene and in all.
const SEEDS_PER_GENE: usize = 24;
const MOST_SEEDS: usize = 96;
/// Values per round over whole domains, shared among the genes, and the bounds on each one's share.
const WIDE_POINTS: usize = 64;
const WIDE_SHARE: (usize, usize) = (9, 41);
const WIDE_ROUNDS: usize = 3;
/// The shares of each range that the closing rounds reach on either side, with five values.
const REACHES: [f64; 5] = [0.24, 0.12, 0.05, 0.016, 0.004];
/// How often a round may solve again after seeing its model's error.
const CORRECTIONS: usize = 3;
/// Log odds aimed above a target per share of reach, so that a slightly wrong model still lands on a valid point.
const MARGIN: f64 = 0.01;
/// A change under this share of its range is taken back, if that adds under this share to the loss.
const SLIGHT: f64 = 0.025;
const NEGLIGIBLE: f64 = 0.004;
/// A target is out of reach if the cautious search leaves the mean prediction under this share of it.
const NEAR: f64 = 0.8;
/// The preferred goal's prudence when no point is valid with the caution asked for, in the order tried.
const WARY: [f64; 2] = [0.7, 1.2];

pub fn plan(mut search: Search) -> Plan {
    let seeds = seeds(&search.aim);
    search.evaluate(&seeds);
    refine(&mut search);
    if search.aim.goal == Goal::Balanced && search.best.valid {
        tidy(&mut search);
    }
    let plan = search.conclude(Stop::Converged, Trace::None);
    if search.best.valid || search.aim.caution == 0.0 { plan } else { compromise(search, plan) }
}

/// Caution is a wish and the targets are a duty. If only the mean prediction can meet them, stay near the safest point.
fn compromise(search: Search, mut safest: Plan) -> Plan {
    let near = safest.probabilities.iter().zip(&search.aim.targets).all(|(p, target)| *p >= NEAR * target);
    let aims = if safest.valid && search.aim.goal == Goal::Preferred {
        WARY.map(|prudence| Aim { targets: vec![0.0; search.aim.targets.len()], prudence, ..search.aim.clone() }).into()
    } else if !safest.valid && near {
        vec![Aim { goal: Goal::Safest, caution: 0.0, ..search.aim }]
    } else {
        vec![]
    };
    for aim in aims {
        let mut nearby = Search { evaluations: safest.evaluations, ..Search::new(search.problem, aim) };
        nearby.evaluate_one(&search.best.values);
        REACHES.into_iter().take(3).for_each(|reach| round(&mut nearby, reach, 5));
        let plan = nearby.conclude(Stop::Converged, Trace::None);
        if plan.valid {
            return plan;
        }
        safest.evaluations = plan.evaluations;
    }
    safest
}

/// The present configuration and a low-discrepancy sequence (Roberts, 2018).
fn seeds(aim: &Aim) -> Points {
    let genes = &aim.genes;
    let mut seeds = Points::single(&genes.iter().map(|gene| gene.present).collect::<Vec<_>>());
    let ratio = (0..30).fold(2.0, |root, _| libm::pow(1.0 + root, 1.0 / (genes.len() + 1) as f64));
    for index in 0..MOST_SEEDS.min(SEEDS_PER_GENE * genes.len()) {
        let mut step = index as f64;
        let values = genes.iter().map(|gene| {
            step /= ratio;
            gene.domain.at((0.5 + step).fract())
        });
        seeds.push(&values.collect::<Vec<_>>());
    }
    seeds
}

fn refine(search: &mut Search) {
    let points = (WIDE_POINTS / search.aim.genes.len()).clamp(WIDE_SHARE.0, WIDE_SHARE.1);
    for _ in 0..WIDE_ROUNDS {
        let before = search.best.rank;
        round(search, 1.0, points);
        if search.best.rank == before {
            break;
        }
    }
    REACHES.into_iter().for_each(|reach| round(search, reach, 5));
}

/// Takes back changes too slight to be worth asking for.
fn tidy(search: &mut Search) {
    let acceptable = search.best.rank * (1.0 + NEGLIGIBLE);
    for (at, gene) in search.aim.genes.clone().iter().enumerate() {
        let mut values = search.best.values.clone();
        let change = (std::mem::replace(&mut values[at], gene.present) - gene.present).abs();
        if 0.0 < change && change < SLIGHT * gene.range() {
            let plainer = search.evaluate_one(&values);
            if plainer.rank <= acceptable {
                search.best = plainer;
            }
        }
    }
}

/// Models the surroundings of the best point so far, and tries what the model proposes.
fn round(search: &mut Search, reach: f64, points: usize) {
    let centre = search.best.clone();
    let mut surrogate = Surrogate::measure(search, &centre, reach, points);
    if !centre.valid {
        let safest = surrogate.propose(search, Goal::Safest, None);
        try_toward(search, &centre, &safest.values);
    }
    for _ in 0..CORRECTIONS {
        // Until a point is valid, the goal would only draw the search to the edge of a region that it has yet to find.
        let goal = if search.best.valid { search.aim.goal } else { Goal::Safest };
        let proposal = surrogate.propose(search, goal, Some(MARGIN * reach));
        if !proposal.hopeful || proposal.values == centre.values {
            return;
        }
        let found = try_toward(search, &centre, &proposal.values);
        if found.valid && goal == Goal::Safest {
            return;
        }
        surrogate.correct(&proposal, &found);
    }
}

/// Evaluates a configuration and the point halfway to it, which does better when the model overshoots.
fn try_toward(search: &mut Search, centre: &Candidate, values: &[f64]) -> Candidate {
    let halfway = search
        .aim
        .genes
        .iter()
        .zip(&centre.values)
        .zip(values)
        .map(|((gene, from), &to)| if gene.ordered { gene.domain.snap((from + to) / 2.0) } else { to });
    let batch = Points::from_rows(values.len(), [values, &halfway.collect::<Vec<_>>()]);
    search.evaluate(&batch).swap_remove(0)
}
