//! The one thing that planners and explainers need from a model: the probability that a requirement holds.

use serde::{Deserialize, Serialize};

use crate::space::Points;

/// A central 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub lower: f64,
    pub upper: f64,
}

/// Averaged models, classifiers and a simulator's truth all are one.
pub trait Predictor: Send + Sync {
    /// Writes each point's probability to `out`, which is as long as `points`.
    fn predict(&self, points: &Points, out: &mut [f64]);

    /// How unsure the probability at a point is, if the predictor can tell.
    fn interval(&self, _point: &[f64]) -> Option<Interval> {
        None
    }

    /// [`Self::predict`], moved toward the interval's lower bound: not at all at a `caution` of 0, all the way at 1.
    fn predict_cautious(&self, points: &Points, caution: f64, out: &mut [f64]) {
        self.predict(points, out);
        if caution > 0.0 {
            for (probability, point) in out.iter_mut().zip(points.rows()) {
                if let Some(interval) = self.interval(point) {
                    *probability -= caution * (*probability - interval.lower);
                }
            }
        }
    }

    /// [`Self::predict_cautious`] at `point` with one variable set to each of `values` in turn.
    fn sweep(&self, point: &[f64], variable: usize, values: &[f64], caution: f64, out: &mut [f64]) {
        self.specialise(point, &[variable]).predict_cautious(&Points::from_rows(1, values.chunks(1)), caution, out);
    }

    /// The same function of the `free` variables alone, in that order, with the others as they are in `state`.
    ///
    /// Predictors override this to collapse trees and linear terms, which is what makes planning fast. Folding
    /// terms changes their rounding, so the result may differ from the whole predictor's by up to 1e-5.
    fn specialise<'a>(&'a self, state: &[f64], free: &[usize]) -> Box<dyn Predictor + 'a> {
        Box::new(Frozen { whole: self, state: state.into(), free: free.into() })
    }

    /// [`Self::predict`] into a new vector.
    fn probabilities(&self, points: &Points) -> Vec<f64> {
        let mut out = vec![0.0; points.len()];
        self.predict(points, &mut out);
        out
    }

    /// [`Self::predict`] for one point.
    fn probability(&self, point: &[f64]) -> f64 {
        self.probabilities(&Points::single(point))[0]
    }
}

/// Specialisation without structure: put the fixed values back and ask the whole predictor.
struct Frozen<'a, P: ?Sized> {
    whole: &'a P,
    state: Vec<f64>,
    free: Vec<usize>,
}

impl<P: ?Sized> Frozen<'_, P> {
    fn complete(&self, points: &Points) -> Points {
        let mut whole = Points::new(self.state.len());
        let mut point = self.state.clone();
        for row in points.rows() {
            self.free.iter().zip(row).for_each(|(&variable, &value)| point[variable] = value);
            whole.push(&point);
        }
        whole
    }
}

impl<P: Predictor + ?Sized> Predictor for Frozen<'_, P> {
    fn predict(&self, points: &Points, out: &mut [f64]) {
        self.whole.predict(&self.complete(points), out);
    }

    fn interval(&self, point: &[f64]) -> Option<Interval> {
        self.whole.interval(self.complete(&Points::single(point)).row(0))
    }

    fn predict_cautious(&self, points: &Points, caution: f64, out: &mut [f64]) {
        self.whole.predict_cautious(&self.complete(points), caution, out);
    }

    fn specialise<'a>(&'a self, state: &[f64], free: &[usize]) -> Box<dyn Predictor + 'a> {
        let state = self.complete(&Points::single(state));
        let free: Vec<usize> = free.iter().map(|&index| self.free[index]).collect();
        self.whole.specialise(state.row(0), &free)
    }
}
