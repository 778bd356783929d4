//! How a variable becomes columns of a regression, so that its units and the order of its levels change nothing.

use serde::{Deserialize, Serialize};

use crate::numeric::{axpy, dot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Encoding {
    Absent,
    /// One column with mean 0 and standard deviation 1.
    Number {
        centre: f64,
        scale: f64,
    },
    /// Uncorrelated columns of that kind (weighted Helmert contrasts): `width` values for each level in `seen`.
    /// Any other level is all zeros, the average of the observations.
    Levels {
        width: usize,
        seen: Vec<usize>,
        codes: Vec<f64>,
    },
}

/// A coefficient as the user reads it: `weights` on the standardised coefficients, over `scale`.
pub struct Contrast {
    pub level: Option<usize>,
    pub weights: Vec<f64>,
    pub scale: f64,
}

impl Encoding {
    /// Values that differ only by rounding count as constant, and so as absent.
    pub fn number(values: &[f64]) -> Self {
        let (mut min, mut max) = (f64::INFINITY, f64::NEG_INFINITY);
        for &value in values {
            (min, max) = (if value < min { value } else { min }, if value > max { value } else { max });
        }
        // Working within the range keeps huge and tiny units from overflowing when squared.
        let (middle, half) = (min / 2.0 + max / 2.0, max / 2.0 - min / 2.0);
        if half <= 1e-290_f64.max(f64::EPSILON * middle.abs()) {
            return Self::Absent;
        }
        let (inverse, mut sum, mut squares) = (1.0 / half, 0.0, 0.0);
        for value in values {
            let position = (value - middle) * inverse;
            sum += position;
            squares += position * position;
        }
        let count = values.len() as f64;
        let mean = sum / count;
        Self::Number { centre: middle + mean * half, scale: half * (squares / count - mean * mean).sqrt() }
    }

    /// From the number of observations at each level, of which two or more were seen.
    pub fn levels(counts: &[usize]) -> Self {
        let seen: Vec<usize> = (0..counts.len()).filter(|&level| counts[level] > 0).collect();
        let (width, rows) = (seen.len() - 1, counts.iter().sum::<usize>() as f64);
        let mut codes = vec![0.0; seen.len() * width];
        let mut earlier = 0.0;
        for column in 0..width {
            // Each column sets one level against all those before it.
            earlier += counts[seen[column]] as f64;
            let next = counts[seen[column + 1]] as f64;
            let unit = (rows / (earlier * next * (earlier + next))).sqrt();
            (0..=column).for_each(|index| codes[index * width + column] = -next * unit);
            codes[(column + 1) * width + column] = earlier * unit;
        }
        Self::Levels { width, seen, codes }
    }

    pub fn width(&self) -> usize {
        match *self {
            Self::Absent => 0,
            Self::Number { .. } => 1,
            Self::Levels { width, .. } => width,
        }
    }

    /// One column's entry for a value.
    #[inline]
    pub fn code(&self, value: f64, column: usize) -> f64 {
        match self {
            Self::Absent => 0.0,
            // Halving first keeps the difference finite.
            Self::Number { centre, scale } => (0.5 * value - 0.5 * centre) / (0.5 * scale),
            Self::Levels { width, seen, codes } => {
                let level = value as usize;
                let index = if seen.get(level) == Some(&level) { Ok(level) } else { seen.binary_search(&level) };
                index.map_or(0.0, |index| codes[index * width + column])
            }
        }
    }

    /// The variable's coefficients, in a regression of `columns` columns where its own start at `first`.
    pub fn contrasts(&self, first: usize, columns: usize) -> Vec<Contrast> {
        let contrast = |level, own: &[f64], scale| {
            let mut weights = vec![0.0; columns];
            weights[first..][..own.len()].copy_from_slice(own);
            Contrast { level, weights, scale }
        };
        match self {
            Self::Absent => vec![],
            Self::Number { scale, .. } => vec![contrast(None, &[1.0], *scale)],
            Self::Levels { width, seen, codes } => {
                let against_first = |(&level, code): (&usize, &[f64])| {
                    let mut difference = code.to_vec();
                    axpy(-1.0, &codes[..*width], &mut difference);
                    contrast(Some(level), &difference, 1.0)
                };
                seen.iter().zip(codes.chunks(*width)).skip(1).map(against_first).collect()
            }
        }
    }
}

/// Writes a point's row of the design: 1 for the intercept, then each variable's columns.
#[inline]
pub fn encode(encodings: &[Encoding], point: &[f64], row: &mut [f64]) {
    row[0] = 1.0;
    let mut next = 1;
    for (encoding, &value) in encodings.iter().zip(point) {
        for column in 0..encoding.width() {
            row[next] = encoding.code(value, column);
            next += 1;
        }
    }
}

impl Contrast {
    /// The log odds with every number at zero and every category at its first level.
    pub fn intercept(encodings: &[Encoding], columns: usize) -> Self {
        let origin =
            |encoding: &Encoding| if let Encoding::Levels { seen, .. } = encoding { seen[0] as f64 } else { 0.0 };
        let mut weights = vec![0.0; columns];
        encode(encodings, &encodings.iter().map(origin).collect::<Vec<_>>(), &mut weights);
        Self { level: None, weights, scale: 1.0 }
    }

    pub fn of(&self, coefficients: &[f64]) -> f64 {
        dot(&self.weights, coefficients)
    }
}
