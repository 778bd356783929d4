//! The predicted probability over a plane of two variables.

use serde::{Deserialize, Serialize};

use crate::knowledge::Knowledge;
use crate::space::Points;

/// Values on a grid, row by row: the cell of `xs[i]` and `ys[j]` is at `j * xs.len() + i`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProbabilityMap {
    pub xs: Vec<f64>,
    pub ys: Vec<f64>,
    /// That all requirements hold.
    pub probability: Vec<f64>,
    /// The least of probability minus target. The valid region ends where this is zero.
    pub margin: Vec<f64>,
}

/// Maps two variables over their domains, at most `resolution` values of each number, with the rest as in `point`.
///
/// The same variable twice gives a single row, for a space with only one to configure.
pub fn probability_map(knowledge: &Knowledge, point: &[f64], axes: [usize; 2], resolution: usize) -> ProbabilityMap {
    let [xs, mut ys] = axes.map(|variable| knowledge.space.variables[variable].domain.grid(resolution.max(2)));
    let free = if axes[0] == axes[1] {
        ys = vec![point[axes[1]]];
        &axes[..1]
    } else {
        &axes[..]
    };
    let mut cells = Points::new(free.len());
    ys.iter().for_each(|&y| xs.iter().for_each(|&x| cells.push(&[x, y][..free.len()])));
    let (mut probability, mut margin) = (vec![1.0; cells.len()], vec![1.0_f64; cells.len()]);
    for (predictor, requirement) in knowledge.predictors.iter().zip(&knowledge.space.requirements) {
        for (cell, p) in predictor.specialise(point, free).probabilities(&cells).into_iter().enumerate() {
            probability[cell] *= p;
            margin[cell] = margin[cell].min(p - requirement.target);
        }
    }
    ProbabilityMap { xs, ys, probability, margin }
}
