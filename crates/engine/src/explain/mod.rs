//! Explanations of any predictor: ICE curves, SHAP values and permutation importance.

mod curves;
mod permutation;
mod shap;
mod tree_shap;

pub use self::curves::{Curves, Dependence, GRID_POINTS, summary_curve};
pub use self::permutation::{Comparison, Permutation, Spread};
pub use self::shap::{Method, Shap};
pub use crate::learn::Scale;
