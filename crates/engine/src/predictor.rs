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

    /// The same function of the `free` variables alone, in that order, with the others as they are in `state`.
    ///
    /// Predictors override this to collapse trees and linear terms, which is what makes planning fast.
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

impl<P: Predictor + ?Sized> Predictor for Frozen<'_, P> {
    fn predict(&self, points: &Points, out: &mut [f64]) {
        let mut whole = Points::new(self.state.len());
        let mut point = self.state.clone();
        for row in points.rows() {
            self.free.iter().zip(row).for_each(|(&variable, &value)| point[variable] = value);
            whole.push(&point);
        }
        self.whole.predict(&whole, out);
    }
}
