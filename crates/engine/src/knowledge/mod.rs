//! The K of MAPE-K: what the analyser has learnt and the planner works from.

use std::sync::Arc;

use crate::observations::Observations;
use crate::predictor::Predictor;
use crate::space::SemanticSpace;

/// Cheap to clone, so costs, roles and targets can change without learning anything again.
#[derive(Clone)]
pub struct Knowledge {
    pub space: SemanticSpace,
    pub observations: Arc<Observations>,
    /// One per requirement.
    pub predictors: Vec<Arc<dyn Predictor>>,
}

impl Knowledge {
    pub fn new(space: SemanticSpace, observations: Arc<Observations>, predictors: Vec<Arc<dyn Predictor>>) -> Self {
        Self { space, observations, predictors }
    }
}
