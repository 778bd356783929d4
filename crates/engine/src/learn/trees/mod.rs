//! Sums of trees: one decision tree, a random forest or gradient boosting.
//!
//! A fitted tree is kept as its leaves, each a box in the space. That is the form that both fast prediction and SHAP want.

mod bins;
mod ensembles;
mod grow;
mod index;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use self::bins::Bins;
use self::index::Index;
use crate::predictor::Slice;
use crate::space::Points;

/// No leaf lies deeper.
pub const DEEPEST: usize = 10;

/// The scale on which a model's terms add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scale {
    Probability,
    LogOdds,
}

impl Scale {
    pub fn title(self) -> &'static str {
        match self {
            Self::Probability => "probability",
            Self::LogOdds => "log odds",
        }
    }
}

/// What the path to a leaf asks of one variable.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Condition {
    pub variable: usize,
    /// Bit `b` is set if bin `b` passes.
    pub bins: u64,
    /// The product, over the path's splits on this variable, of the share of training rows that followed the path.
    pub cover: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Leaf {
    pub value: f32,
    /// At most one for each variable.
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trees {
    pub(crate) bins: Vec<Bins>,
    pub(crate) scale: Scale,
    pub(crate) base: f64,
    pub(crate) trees: Vec<Vec<Leaf>>,
    /// Far larger than the leaves, so each worker builds its own.
    #[serde(skip)]
    index: OnceLock<Index>,
}

impl Trees {
    /// The base plus each tree's leaf.
    pub(super) fn sums(&self, slice: Slice, points: &Points, out: &mut [f64]) {
        self.index.get_or_init(|| Index::new(&self.bins, &self.trees)).sums(&self.bins, slice, points, out);
        out.iter_mut().for_each(|sum| *sum += self.base);
    }
}
