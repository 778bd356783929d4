//! From observations to models: what every page starts from.

use serde::{Deserialize, Serialize};
use tunelab_engine::bma::{self, Analysis, Regression, Summary};
use tunelab_engine::learn::Report;
use tunelab_engine::observations::Observations;

use crate::bridge::{Job, Query, Refusal, decode};
use crate::lab::{self, Course, Study};

/// Keeps the observations that are attached, as a `Blob` of postcard, under a key.
#[derive(Serialize, Deserialize)]
pub struct Keep(pub u32);

impl Query for Keep {
    type Answer = ();
    const NAME: &str = "keep";

    async fn answer(self, job: &Job) -> Result<(), Refusal> {
        lab::keep(self.0, decode::<Observations>(&job.attached_bytes()?));
        Ok(())
    }
}

/// Model averaging for every requirement.
#[derive(Serialize, Deserialize)]
pub struct Analyze(pub Study);

#[derive(Serialize, Deserialize)]
pub struct Analysed {
    /// One per requirement. An interim answer may lack the later ones.
    pub summaries: Vec<Summary>,
    /// The state to open on.
    pub start: Vec<f64>,
}

impl Query for Analyze {
    type Answer = Analysed;
    const NAME: &str = "analyze";
    const MEASURE: Option<&str> = Some("tunelab:analyze");

    async fn answer(self, job: &Job) -> Result<Analysed, Refusal> {
        let start = self.0.start()?;
        let analysed = |finished: &[Analysis], next: Option<&Summary>| Analysed {
            summaries: finished.iter().map(|analysis| &analysis.summary).chain(next).cloned().collect(),
            start: start.clone(),
        };
        let show = |finished: &[Analysis], next: &Summary| {
            if job.is_long() {
                job.interim::<Self>(&analysed(finished, Some(next)));
            }
        };
        Ok(analysed(&self.0.analyses_streaming(job, &show).await?, None))
    }
}

/// One model's regression.
#[derive(Serialize, Deserialize)]
pub struct Fit {
    pub study: Study,
    pub requirement: usize,
    pub variables: Vec<usize>,
}

impl Query for Fit {
    type Answer = Regression;
    const NAME: &str = "fit";

    async fn answer(self, _: &Job) -> Result<Regression, Refusal> {
        let observations = self.study.observations().await?;
        bma::fit(&self.study.space, &observations, self.requirement, &self.variables).map_err(|error| error.to_string())
    }
}

/// Readies a course's predictors. The answer is their report, if they needed training.
#[derive(Serialize, Deserialize)]
pub struct Train(pub Course);

impl Query for Train {
    type Answer = Option<Report>;
    const NAME: &str = "train";
    const MEASURE: Option<&str> = Some("tunelab:train");

    async fn answer(self, job: &Job) -> Result<Self::Answer, Refusal> {
        self.0.train(job).await
    }
}
