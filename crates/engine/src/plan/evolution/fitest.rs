//! FITEST (Ben Abdessalem et al., 2018): one objective per unmet requirement, an archive, and a shrinking population.

use super::operators::Operators;
use super::{History, genomes};
use crate::plan::search::{Candidate, Search};
use crate::plan::{Plan, Stop};
use crate::random::Random;

/// The size while every requirement is unmet. It shrinks in step with their number.
const POPULATION: usize = 64;
const SMALLEST_POPULATION: usize = 16;
const GENERATIONS: usize = 100;

/// A plan must meet all targets at once, so the archive is the one configuration that meets the most, and an objective
/// counts as met when the archive meets it.
pub fn plan(mut search: Search, random: &mut Random) -> Plan {
    let (problem, targets) = (search.problem, search.aim.targets.clone());
    let operators = Operators::blending(&problem.genes);
    let shortfall =
        |one: &Candidate, requirement: usize| (targets[requirement] - one.probabilities[requirement]).max(0.0);
    let unmet = |one: &Candidate| (0..targets.len()).filter(|&at| shortfall(one, at) > 0.0).collect::<Vec<_>>();
    let mut population = search.evaluate(&operators.populate(POPULATION, random));
    let mut history = History::new(problem);
    for generation in 1..=GENERATIONS {
        population.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        let archive = (0..population.len()).min_by_key(|&at| unmet(&population[at]).len()).unwrap_or(0);
        population[..=archive].rotate_right(1);
        let objectives = unmet(&population[0]);
        // Preference sorting: after the archive come those nearest to meeting each open objective.
        let mut elite = 1;
        for &objective in &objectives {
            let distance = |at: &usize| shortfall(&population[*at], objective);
            let nearest = (0..population.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
            if nearest >= elite {
                population[elite..=nearest].rotate_right(1);
                elite += 1;
            }
        }
        let size = (POPULATION * objectives.len() / targets.len()).max(SMALLEST_POPULATION);
        population.truncate(size);
        let parents = genomes(&population);
        history.record(&parents);
        if search.best.valid || generation == GENERATIONS {
            break;
        }
        let children = operators.breed(&parents, size, random);
        population.append(&mut search.evaluate(&children));
    }
    search.conclude(if search.best.valid { Stop::TargetsMet } else { Stop::Budget }, history.trace())
}
