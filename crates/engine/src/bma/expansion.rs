//! The log-likelihood as a quadratic, on which any model is fitted without touching a row.

use serde::{Deserialize, Serialize};

use super::design::Pass;
use crate::numeric::{Symmetric, axpy, dot};

/// The information matrix, bordered by the linear terms, and swept on the columns of one model.
#[derive(Clone, Serialize, Deserialize)]
pub struct Expansion(Symmetric);

impl Expansion {
    /// From a pass and the information at `centre`. No column is swept.
    pub fn new(centre: &[f64], pass: &Pass, information: &Symmetric) -> Self {
        let last = centre.len();
        let mut linear = vec![0.0; last];
        let form = information.multiply(centre, &mut linear);
        axpy(1.0, &pass.gradient, &mut linear);
        let mut matrix = Symmetric::zeros(last + 1);
        for row in 0..last {
            matrix[row][..last].copy_from_slice(&information[row]);
            // A direction that the data leave flat must still have a pivot.
            matrix[row][row] += 1e-12 * (1.0 + information[row][row]);
            (matrix[row][last], matrix[last][row]) = (linear[row], linear[row]);
        }
        matrix[last][last] = form - 2.0 * (pass.value - dot(&pass.gradient, centre));
        Self(matrix)
    }

    /// An expansion in some `columns`, as one in `all` of them. The others must never be swept.
    pub fn placed(self, columns: &[usize], all: usize) -> Self {
        let mut sources = vec![0; all + 1];
        columns.iter().chain([&all]).enumerate().for_each(|(source, &column)| sources[column] = source);
        Self(self.0.select(&sources))
    }

    fn last(&self) -> usize {
        self.0.size() - 1
    }

    /// The maximum over the swept columns.
    pub fn log_likelihood(&self) -> f64 {
        -0.5 * self.0[self.last()][self.last()]
    }

    /// Puts each column in if it is out, and takes it out if it is in.
    pub fn flip(&mut self, columns: impl IntoIterator<Item = usize>) {
        columns.into_iter().for_each(|column| self.0.sweep(column));
    }

    /// What [`Self::flip`] would add to the log-likelihood.
    pub fn gain(&self, columns: &[usize]) -> f64 {
        let (matrix, linear) = (&self.0, &self.0[self.last()]);
        match *columns {
            [a] => 0.5 * linear[a] * linear[a] / matrix[a][a],
            [a, b] => {
                let slope = matrix[a][b] / matrix[a][a];
                let rest = linear[b] - slope * linear[a];
                self.gain(&[a]) + 0.5 * rest * rest / (matrix[b][b] - slope * matrix[a][b])
            }
            _ => self.fitted(columns).log_likelihood() - self.log_likelihood(),
        }
    }

    /// The expansion in these columns alone, all flipped.
    fn fitted(&self, columns: &[usize]) -> Self {
        let mut part = Self(self.0.select(&[columns, &[self.last()]].concat()));
        part.flip(0..columns.len());
        part
    }

    /// The coefficients and covariance of the model whose `columns` are the swept ones.
    pub fn current(&self, columns: &[usize]) -> (Vec<f64>, Symmetric) {
        let mut covariance = self.0.select(columns);
        covariance.scale(-1.0);
        (columns.iter().map(|&column| self.0[self.last()][column]).collect(), covariance)
    }

    /// The same for any model, when no column is swept.
    pub fn solve(&self, columns: &[usize]) -> (Vec<f64>, Symmetric) {
        let covariance = self.covariance(columns);
        let linear: Vec<f64> = columns.iter().map(|&column| self.0[self.last()][column]).collect();
        let mut beta = vec![0.0; columns.len()];
        covariance.multiply(&linear, &mut beta);
        (beta, covariance)
    }

    pub fn covariance(&self, columns: &[usize]) -> Symmetric {
        self.0.select(columns).inverse()
    }

    /// The squared correlation of two columns that are not swept.
    pub fn likeness(&self, a: usize, b: usize) -> f64 {
        self.0[a][b] * self.0[a][b] / (self.0[a][a] * self.0[b][b])
    }
}
