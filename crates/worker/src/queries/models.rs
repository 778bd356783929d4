//! The Models page's queries: analyses of parts of the observations, and the sampler to teach from.

use serde::{Deserialize, Serialize};
use tunelab_engine::bma::{self, Comparison, PathPoint, Walk};

use crate::bridge::{Job, Query, Refusal, Route, route};
use crate::lab::Study;

/// As many as TUNE's sampler takes.
const WALK_STEPS: usize = 5000;

pub fn routes() -> Vec<Route> {
    vec![route::<Compare>(), route::<Replay>(), route::<Sample>()]
}

/// One requirement of a study.
#[derive(Serialize, Deserialize)]
pub struct Topic {
    pub study: Study,
    pub requirement: usize,
}

/// The best, median-probability and averaged models on held-out rows.
#[derive(Serialize, Deserialize)]
pub struct Compare(pub Topic);

impl Query for Compare {
    type Answer = Comparison;
    const NAME: &str = "models/compare";

    async fn answer(self, job: &Job) -> Result<Comparison, Refusal> {
        let Topic { study, requirement } = self.0;
        let observations = study.observations().await?;
        bma::compare(&study.space, &observations, requirement, &study.averaging, job).await.map_err(refusal)
    }
}

/// Inclusion against the number of observations.
#[derive(Serialize, Deserialize)]
pub struct Replay(pub Topic);

impl Query for Replay {
    type Answer = Vec<PathPoint>;
    const NAME: &str = "models/replay";

    async fn answer(self, job: &Job) -> Result<Self::Answer, Refusal> {
        let Topic { study, requirement } = self.0;
        let observations = study.observations().await?;
        bma::inclusion_path(&study.space, &observations, requirement, &study.averaging, job).await.map_err(refusal)
    }
}

/// A whole walk of the paper's sampler, for the page to play back.
#[derive(Serialize, Deserialize)]
pub struct Sample(pub Topic);

impl Query for Sample {
    type Answer = Walk;
    const NAME: &str = "models/sample";

    async fn answer(self, _: &Job) -> Result<Walk, Refusal> {
        let Topic { study, requirement } = self.0;
        let observations = study.observations().await?;
        bma::walk(&study.space, &observations, requirement, &study.averaging, 0, WALK_STEPS).map_err(refusal)
    }
}

fn refusal(error: bma::Error) -> Refusal {
    format!("This cannot be shown: {error}.")
}
