//! The knots between which the splines and the network's inputs are linear.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::sample::{Sample, quantiles};

/// A value's place: `share` of the way from one knot to the next, in the numbering of all variables' knots.
#[derive(Clone, Copy)]
pub struct Place {
    pub knot: usize,
    pub share: f32,
}

/// Every variable has two knots or more.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knots {
    values: Vec<f64>,
    pub axes: Vec<Axis>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub knots: Range<usize>,
    /// False for a category, whose knots are its levels.
    pub ordered: bool,
}

impl Knots {
    /// Quantiles, more of them for more rows.
    pub fn new(sample: &Sample) -> Self {
        let count = (sample.len().isqrt() / 2).clamp(5, 17);
        let (mut values, mut axes) = (Vec::new(), Vec::new());
        for (domain, column) in sample.columns() {
            let start = values.len();
            match domain.levels() {
                Some(_) => values.extend(domain.grid(2)),
                None => values.extend(quantiles(column, count).iter().map(|&(value, _)| value)),
            }
            // A variable that never varied has knots out of reach, and so no effect.
            if values.len() < start + 2 {
                values.truncate(start);
                values.extend([f64::MAX / 2.0, f64::MAX]);
            }
            axes.push(Axis { knots: start..values.len(), ordered: domain.levels().is_none() });
        }
        Self { values, axes }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Beyond the outer knots a curve is flat: the data say nothing of a trend there.
    #[inline]
    pub fn place(&self, variable: usize, value: f64) -> Place {
        let knots = &self.axes[variable].knots;
        let knot = knots.start + self.values[knots.start + 1..knots.end - 1].partition_point(|&knot| knot <= value);
        let (low, high) = (self.values[knot], self.values[knot + 1]);
        Place { knot, share: (((value - low) / (high - low)) as f32).clamp(0.0, 1.0) }
    }
}
