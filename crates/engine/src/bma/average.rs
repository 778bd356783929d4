//! Predicting with a weighted set of logistic models (Eq. 6).

use serde::{Deserialize, Serialize};

use super::encoding::{Encoding, encode};
use crate::numeric::{CHUNK, Columns, Symmetric, Z_95, axpy, dot, sigmoid, sigmoid_in_place};
use crate::predictor::{Interval, Predictor};
use crate::space::Points;

/// The weighted mean of its models' probabilities. A single regression is an average of one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Average {
    encodings: Vec<Encoding>,
    weights: Vec<f64>,
    /// Column after column, with an entry for each model, padded to a whole number of chunks.
    coefficients: Vec<f64>,
    /// Of the coefficients, within and between the models.
    mean: Vec<f64>,
    covariance: Symmetric,
}

impl Average {
    /// Each model is its weight and its coefficient for every column.
    pub(super) fn new(
        encodings: &[Encoding],
        models: &[(f64, Vec<f64>)],
        mean: Vec<f64>,
        covariance: Symmetric,
    ) -> Self {
        let stride = models.len().next_multiple_of(CHUNK);
        let mut coefficients = vec![0.0; stride * mean.len()];
        for (index, (_, beta)) in models.iter().enumerate() {
            beta.iter().enumerate().for_each(|(column, &beta)| coefficients[column * stride + index] = beta);
        }
        let weights = models.iter().map(|(weight, _)| *weight).collect();
        Self { encodings: encodings.into(), weights, coefficients, mean, covariance }
    }

    fn stride(&self) -> usize {
        self.weights.len().next_multiple_of(CHUNK)
    }

    /// The log odds are taken as normal, and the interval is stretched if need be to hold the `probability`.
    fn interval_about(&self, probability: f64, point: &[f64], row: &mut [f64]) -> Interval {
        encode(&self.encodings, point, row);
        let (centre, reach) = (dot(&self.mean, row), Z_95 * self.covariance.form(row).max(0.0).sqrt());
        Interval { lower: sigmoid(centre - reach).min(probability), upper: sigmoid(centre + reach).max(probability) }
    }
}

impl Predictor for Average {
    fn predict(&self, points: &Points, out: &mut [f64]) {
        let mut row = vec![0.0; self.mean.len()];
        if self.weights.len() == 1 {
            for (point, out) in points.rows().zip(&mut *out) {
                encode(&self.encodings, point, &mut row);
                *out = dot(&self.mean, &row);
            }
            return sigmoid_in_place(out);
        }
        let chosen: Vec<usize> = (0..row.len()).collect();
        let columns = Columns { values: &self.coefficients, stride: self.stride(), chosen: &chosen };
        let mut each = vec![0.0; self.stride()];
        for (point, out) in points.rows().zip(out) {
            encode(&self.encodings, point, &mut row);
            columns.combine(&row, &mut each);
            let each = &mut each[..self.weights.len()];
            sigmoid_in_place(each);
            *out = dot(each, &self.weights).min(1.0);
        }
    }

    fn interval(&self, point: &[f64]) -> Option<Interval> {
        Some(self.interval_about(self.probability(point), point, &mut vec![0.0; self.mean.len()]))
    }

    fn predict_cautious(&self, points: &Points, caution: f64, out: &mut [f64]) {
        self.predict(points, out);
        if caution > 0.0 {
            let mut row = vec![0.0; self.mean.len()];
            for (probability, point) in out.iter_mut().zip(points.rows()) {
                *probability -= caution * (*probability - self.interval_about(*probability, point, &mut row).lower);
            }
        }
    }

    /// Folds the fixed variables into each model's intercept.
    fn specialise<'a>(&'a self, state: &[f64], free: &[usize]) -> Box<dyn Predictor + 'a> {
        let (mut fixed, mut kept) = (vec![0.0; self.mean.len()], vec![0]);
        encode(&self.encodings, state, &mut fixed);
        for &variable in free {
            let first = 1 + self.encodings[..variable].iter().map(Encoding::width).sum::<usize>();
            kept.extend(first..first + self.encodings[variable].width());
        }
        kept[1..].iter().for_each(|&column| fixed[column] = 0.0);

        let column = |column: usize| &self.coefficients[column * self.stride()..][..self.stride()];
        let mut coefficients = vec![0.0; self.stride()];
        fixed.iter().enumerate().for_each(|(index, &value)| axpy(value, column(index), &mut coefficients));
        let (mut mean, mut covariance) = (vec![dot(&self.mean, &fixed)], self.covariance.select(&kept));
        covariance[0][0] = self.covariance.form(&fixed);
        for (index, &old) in kept.iter().enumerate().skip(1) {
            coefficients.extend_from_slice(column(old));
            mean.push(self.mean[old]);
            let shared = dot(&self.covariance[old], &fixed);
            (covariance[0][index], covariance[index][0]) = (shared, shared);
        }
        let encodings = free.iter().map(|&variable| self.encodings[variable].clone()).collect();
        Box::new(Self { encodings, weights: self.weights.clone(), coefficients, mean, covariance })
    }
}

/// At most about `most` of the weighted members, for the same average. The heavy ones stay as they are, and each run of
/// light ones gives its weight to the one in its middle.
pub(super) fn thin(members: &[(usize, f64)], most: usize) -> Vec<(usize, f64)> {
    let mut light = 6e-6;
    while members.iter().map(|(_, weight)| (weight / light).min(1.0)).sum::<f64>() > most as f64 {
        light *= 1.2;
    }
    let (mut kept, rest): (Vec<_>, Vec<_>) = members.iter().partition(|(_, weight)| *weight >= light);
    let total: f64 = rest.iter().map(|(_, weight)| weight).sum();
    let run = total / (total / light).ceil();
    let mut passed = 0.5 * run;
    for (index, weight) in rest {
        passed += weight;
        while passed > run {
            kept.push((index, run));
            passed -= run;
        }
    }
    kept
}
