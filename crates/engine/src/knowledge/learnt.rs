//! Trained knowledge, in the form that travels between workers.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Knowledge;
use crate::bma;
use crate::explain::{Permutation, Shap};
use crate::job::Pool;
use crate::learn::{HeldOut, Model, Report, Training, spread_rows, train};
use crate::observations::Observations;
use crate::predictor::Predictor;
use crate::space::{Points, SemanticSpace};

/// The predictions that a waterfall may take: few enough to follow a slider.
const WATERFALL_BUDGET: usize = 8192;

/// Permutation importance uses at most this many rows of a fold.
const MOST_SHUFFLED: usize = 1000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Learnt {
    pub space: SemanticSpace,
    pub observations: Arc<Observations>,
    /// One per requirement.
    pub models: Vec<Arc<Model>>,
    pub report: Report,
    /// For each requirement, its model's twins from cross-validation.
    held_out: Vec<Vec<HeldOut>>,
    seed: u64,
}

/// Trains and validates a model for each requirement.
///
/// `averaged` holds each requirement's averaged logistic models if the caller has them already, and is empty otherwise.
pub async fn learn(
    pool: &impl Pool,
    space: &SemanticSpace,
    observations: &Arc<Observations>,
    training: Training,
    averaged: &[Arc<bma::Average>],
) -> Result<Learnt, bma::Error> {
    let seed = training.seed;
    let trained = train(pool, space, observations, training, averaged).await?;
    let (space, observations) = (space.clone(), observations.clone());
    Ok(Learnt { space, observations, models: trained.models, report: trained.report, held_out: trained.held_out, seed })
}

impl Learnt {
    pub fn knowledge(&self) -> Knowledge {
        let plain = Knowledge::new(self.space.clone(), self.observations.clone(), self.predictors());
        Knowledge { kind: Some(self.report.kind), learnt: Some(Arc::new(self.clone())), ..plain }
    }

    /// The SHAP values of one state.
    pub fn waterfall(&self, requirement: usize, state: &[f64]) -> Shap {
        self.shap(requirement, Points::single(state), WATERFALL_BUDGET)
    }

    pub(super) fn predictors(&self) -> Vec<Arc<dyn Predictor>> {
        self.models.iter().map(Model::predictor).collect()
    }

    pub(super) fn shap(&self, requirement: usize, points: Points, budget: usize) -> Shap {
        Shap::of_model(&self.models[requirement], &self.observations, points, budget, self.seed)
    }

    pub(super) fn permutation(&self, requirement: usize, variables: &[usize]) -> Permutation {
        let mut tests: Vec<(&dyn Predictor, _)> = Vec::new();
        for HeldOut { model, rows } in &self.held_out[requirement] {
            tests.push((
                &**model,
                self.observations.select(spread_rows(rows.len(), MOST_SHUFFLED).map(|index| rows[index])),
            ));
        }
        Permutation::new(&tests, requirement, variables, self.seed)
    }
}
