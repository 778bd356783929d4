//! What the monitor has recorded: points of the semantic space, and whether each requirement held there.

use serde::{Deserialize, Serialize};

use crate::space::{Points, SemanticSpace};

/// Complete rows with finite values, stored by column in the order of their [`SemanticSpace`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observations {
    /// One column per variable.
    pub columns: Vec<Vec<f64>>,
    /// One column per requirement, true where it was satisfied. There is at least one.
    pub outcomes: Vec<Vec<bool>>,
}

impl Observations {
    pub fn empty(space: &SemanticSpace) -> Self {
        Self { columns: vec![vec![]; space.variables.len()], outcomes: vec![vec![]; space.requirements.len()] }
    }

    pub fn len(&self) -> usize {
        self.outcomes[0].len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn push(&mut self, point: &[f64], satisfied: &[bool]) {
        self.columns.iter_mut().zip(point).for_each(|(column, &value)| column.push(value));
        self.outcomes.iter_mut().zip(satisfied).for_each(|(column, &held)| column.push(held));
    }

    pub fn point(&self, row: usize) -> Vec<f64> {
        self.columns.iter().map(|column| column[row]).collect()
    }

    /// Every row's point, for a predictor.
    pub fn points(&self) -> Points {
        Points::from_rows(self.columns.len(), (0..self.len()).map(|row| self.point(row)))
    }

    /// The given rows, in the given order.
    pub fn select(&self, rows: impl Iterator<Item = usize> + Clone) -> Self {
        fn pick<T: Copy>(columns: &[Vec<T>], rows: impl Iterator<Item = usize> + Clone) -> Vec<Vec<T>> {
            columns.iter().map(|column| rows.clone().map(|row| column[row]).collect()).collect()
        }
        Self { columns: pick(&self.columns, rows.clone()), outcomes: pick(&self.outcomes, rows) }
    }
}
