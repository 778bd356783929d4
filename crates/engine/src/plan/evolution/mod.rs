//! The evolutionary planners, on one set of genetic operators.

pub mod fitest;
pub mod genetic;
mod niching;
pub mod nsga3;
mod operators;

use super::search::Candidate;
use super::{Problem, Trace};
use crate::space::Points;

/// Each generation's population, kept only when the settings ask for a trace.
struct History<'a> {
    problem: &'a Problem<'a>,
    generations: Vec<Points>,
}

impl<'a> History<'a> {
    fn new(problem: &'a Problem<'a>) -> Self {
        Self { problem, generations: Vec::new() }
    }

    fn record(&mut self, population: &[&[f64]]) {
        if self.problem.settings.trace {
            self.generations.push(self.problem.wholes(population));
        }
    }

    fn trace(self) -> Trace {
        if self.problem.settings.trace { Trace::Generations(self.generations) } else { Trace::None }
    }
}

fn genomes<'a>(population: impl IntoIterator<Item = &'a Candidate>) -> Vec<&'a [f64]> {
    population.into_iter().map(|candidate| candidate.values.as_slice()).collect()
}
