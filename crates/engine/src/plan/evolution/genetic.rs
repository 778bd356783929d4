//! TUNE's genetic planner (section 4.3), with the settings of its authors' script.

use super::operators::Operators;
use super::{History, genomes};
use crate::numeric::argsort;
use crate::plan::search::{Candidate, Search};
use crate::plan::{Goal, Plan, Stop};
use crate::random::Random;

const POPULATION: usize = 100;
const GENERATIONS: usize = 50;
const MUTATION: f32 = 0.1;

pub fn plan(mut search: Search, random: &mut Random) -> Plan {
    let problem = search.problem;
    let operators = Operators { genes: &problem.genes, blend: false, mutation: MUTATION };
    let mut population = search.evaluate(&operators.populate(POPULATION, random));
    let mut history = History::new(problem);
    for generation in 1..=GENERATIONS {
        // Until some point is valid, saving cost would only hold the search back from the safest one.
        let scalarised = search.aim.goal == Goal::Balanced && search.best.valid;
        let fitness = |one: &Candidate| {
            if scalarised {
                problem.settings.weights.objective(one.probability(), one.valid, one.cost)
            } else {
                one.rank
            }
        };
        let order = argsort(&population.iter().map(fitness).collect::<Vec<_>>());
        let parents = genomes(order.iter().map(|&index| &population[index]));
        history.record(&parents);
        if generation < GENERATIONS {
            let children = operators.breed(&parents, POPULATION - 1, random);
            population = vec![population.swap_remove(order[0])];
            population.append(&mut search.evaluate(&children));
        }
    }
    search.conclude(Stop::Budget, history.trace())
}
