//! The `average` predictor: stacked generalisation (Wolpert, 1992; Breiman, 1996) on the scale of log odds.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::coverage::Coverage;
use super::model::Model;
use super::sample::base_rate;
use crate::numeric::{Symmetric, Z_95, axpy, dot, logit, sigmoid, sigmoid_in_place};
use crate::predictor::{Interval, Slice};
use crate::space::Points;

/// The precision of the prior that the weights are equal and the intercept is zero, which is all that few rows can say.
const PRIOR_PRECISION: f64 = 4.0;

/// A member with less of the weight is not worth its time.
const LEAST_SHARE: f64 = 0.06;

/// About how many parameters the members spend on a variable.
const PARAMETERS: usize = 4;

/// When one outcome is very rare the members are all but constant, and their log odds vary by no more than this.
const WIDEST_FLOOR: f64 = 1.0;

/// A logistic regression of the outcomes on the members' held-out log odds, with no negative weight. The weights' sum
/// and the intercept are free, which calibrates the result.
#[derive(Clone, Debug, PartialEq)]
pub struct Blend {
    pub intercept: f64,
    pub weights: Vec<f64>,
}

impl Blend {
    /// `members` has one column of log odds for each. At least one weight is positive.
    pub fn fit(members: &[Vec<f64>], outcomes: &[bool]) -> Self {
        let mut kept: Vec<usize> = (0..members.len()).collect();
        loop {
            let columns: Vec<&[f64]> = kept.iter().map(|&member| members[member].as_slice()).collect();
            let fitted = regress(&columns, outcomes);
            let weakest =
                (0..kept.len()).fold(0, |least, index| if fitted[index] < fitted[least] { index } else { least });
            let positive: f64 = fitted[..kept.len()].iter().map(|weight| weight.max(0.0)).sum();
            if kept.len() == 1 || fitted[weakest] > LEAST_SHARE * positive {
                let mut weights = vec![0.0; members.len()];
                kept.iter().zip(&fitted).for_each(|(&member, weight)| weights[member] = weight.max(1e-3));
                return Self { intercept: fitted[kept.len()], weights };
            }
            kept.remove(weakest);
        }
    }

    pub fn log_odds(&self, members: &[Vec<f64>], row: usize) -> f64 {
        members.iter().zip(&self.weights).fold(self.intercept, |sum, (member, weight)| sum + weight * member[row])
    }
}

/// The columns' weights and then the intercept, by Newton's method.
fn regress(members: &[&[f64]], outcomes: &[bool]) -> Vec<f64> {
    let (count, ones) = (members.len(), vec![1.0; outcomes.len()]);
    let columns: Vec<&[f64]> = members.iter().copied().chain([ones.as_slice()]).collect();
    let prior = |index: usize| if index < count { 1.0 / count as f64 } else { 0.0 };
    // The curvature is greatest at zero, so steps from there fall short rather than overshoot.
    let mut weights = vec![0.0; count + 1];
    for _ in 0..20 {
        let mut fitted = vec![0.0; outcomes.len()];
        columns.iter().zip(&weights).for_each(|(column, &weight)| axpy(weight, column, &mut fitted));
        sigmoid_in_place(&mut fitted);
        let residuals: Vec<f64> = fitted.iter().zip(outcomes).map(|(p, &held)| f64::from(held) - p).collect();
        let (mut slope, mut curvature) = (vec![0.0; count + 1], Symmetric::zeros(count + 1));
        for (index, column) in columns.iter().enumerate() {
            let weighted: Vec<f64> = column.iter().zip(&fitted).map(|(x, p)| x * p * (1.0 - p)).collect();
            curvature[index].iter_mut().zip(&columns).for_each(|(entry, other)| *entry = dot(&weighted, other));
            curvature[index][index] += PRIOR_PRECISION;
            slope[index] = dot(column, &residuals) - PRIOR_PRECISION * (weights[index] - prior(index));
        }
        let mut step = vec![0.0; count + 1];
        let decrement = curvature.inverse().multiply(&slope, &mut step);
        axpy(1.0, &step, &mut weights);
        if decrement < 1e-2 {
            break;
        }
    }
    weights
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stack {
    members: Vec<(f64, Arc<Model>)>,
    intercept: f64,
    /// The log odds of the base rate.
    base: f64,
    /// The variance of the log odds where all members agree: that of a regression of like freedom on as many rows.
    floor: f64,
    coverage: Arc<Coverage>,
}

impl Stack {
    pub(super) fn new(
        members: Vec<(f64, Arc<Model>)>,
        intercept: f64,
        coverage: Arc<Coverage>,
        variables: usize,
        outcomes: &[bool],
    ) -> Self {
        let rate = base_rate(outcomes);
        let floor = (PARAMETERS * variables + 1) as f64 / ((outcomes.len() + 1) as f64 * rate * (1.0 - rate));
        Self { members, intercept, base: logit(rate), floor: floor.min(WIDEST_FLOOR), coverage }
    }

    pub(super) fn predict(&self, slice: Slice, points: &Points, caution: f64, out: &mut [f64]) {
        let mut margins = self.estimate(slice, points, out);
        if caution > 0.0 {
            margins.iter_mut().zip(&*out).for_each(|(margin, mean)| *margin = mean - *margin);
            sigmoid_in_place(&mut margins);
        }
        sigmoid_in_place(out);
        out.iter_mut().zip(margins).for_each(|(p, lower)| *p -= caution.max(0.0) * (*p - lower));
    }

    pub(super) fn interval(&self, point: &[f64]) -> Interval {
        let (free, mut mean): (Vec<usize>, _) = ((0..point.len()).collect(), [0.0]);
        let margin = self.estimate(Slice { state: point, free: &free }, &Points::single(point), &mut mean)[0];
        Interval { lower: sigmoid(mean[0] - margin), upper: sigmoid(mean[0] + margin) }
    }

    /// Writes the log odds, and returns the half-widths of their intervals.
    fn estimate(&self, slice: Slice, points: &Points, out: &mut [f64]) -> Vec<f64> {
        let (mut own, mut squares) = (vec![0.0; out.len()], vec![0.0; out.len()]);
        out.fill(0.0);
        for (weight, member) in &self.members {
            member.log_odds(slice, points, &mut own);
            axpy(*weight, &own, out);
            squares.iter_mut().zip(&own).for_each(|(sum, own)| *sum += weight * own * own);
        }
        let total: f64 = self.members.iter().map(|member| member.0).sum();
        for ((mean, margin), novelty) in out.iter_mut().zip(&mut squares).zip(self.coverage.novelties(slice, points)) {
            let disagreement = (total * *margin - *mean * *mean).max(0.0);
            *margin = Z_95 * (self.floor + disagreement + novelty).sqrt();
            *mean += self.intercept;
            // Away from the data good news fades to the base rate. Bad news stays, or a planner would seek the unknown.
            *mean -= (*mean - self.base).max(0.0) * novelty / (1.0 + novelty);
        }
        squares
    }
}
