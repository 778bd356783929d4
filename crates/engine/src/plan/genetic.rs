//! TUNE's genetic planner (section 4.3), with the settings of its authors' script.

use super::operators::Operators;
use super::problem::Candidate;
use super::{Goal, Problem, Stop, Trace};
use crate::numeric::metrics::argsort;
use crate::random::Random;

const POPULATION: usize = 100;
const GENERATIONS: usize = 50;
const MUTATION: f32 = 0.1;

pub fn search(problem: &Problem, random: &mut Random) -> (Stop, Trace) {
    let operators = Operators { genes: &problem.genes, blend: false, mutation: MUTATION };
    let mut population = problem.evaluate(&operators.populate(POPULATION, random));
    let mut generations = Vec::new();
    for generation in 1..=GENERATIONS {
        // Until some point is valid, saving cost would only hold the search back from the safest one.
        let scalarised = problem.settings.goal == Goal::Balanced && problem.best().valid;
        let fitness = |candidate: &Candidate| if scalarised { candidate.objective } else { candidate.rank };
        let order = argsort(&population.iter().map(fitness).collect::<Vec<_>>());
        let parents: Vec<_> = order.iter().map(|&index| population[index].values.as_slice()).collect();
        if problem.settings.trace {
            generations.push(problem.wholes(&parents));
        }
        if generation < GENERATIONS {
            let children = operators.breed(&parents, POPULATION - 1, random);
            population = vec![population.swap_remove(order[0])];
            population.append(&mut problem.evaluate(&children));
        }
    }
    (Stop::Budget, Trace::Generations(generations))
}
