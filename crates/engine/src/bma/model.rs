//! A model: the set of variables in a regression.

use serde::{Deserialize, Serialize};

use super::MOST_VARIABLES;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Model([u64; MOST_VARIABLES / 64]);

impl Model {
    pub fn has(self, variable: usize) -> bool {
        self.0[variable / 64] >> (variable % 64) & 1 == 1
    }

    /// This model with each of `variables` put in if it is out, and taken out if it is in.
    pub fn flipped(mut self, variables: &[usize]) -> Self {
        variables.iter().for_each(|variable| self.0[variable / 64] ^= 1 << (variable % 64));
        self
    }

    pub fn of(variables: &[usize]) -> Self {
        Self::default().flipped(variables)
    }

    pub fn size(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// In rising order.
    pub fn variables(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let bit = word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(64 * index + bit)
        })
    }
}
