//! How well each classifier did on rows that it had not seen, and what was made of that.

use serde::{Deserialize, Serialize};

use super::kind::{Kind, Learner};
use crate::numeric::metrics::{CalibrationBin, auc, calibration, log_loss};

const CALIBRATION_BINS: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// What was asked for or, if that was left open, what held-out loss chose.
    pub kind: Kind,
    pub requirements: Vec<RequirementReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RequirementReport {
    /// The learner whose model predicts.
    pub chosen: Learner,
    pub scores: Vec<Score>,
    /// The members' shares in `average`, which sum to 1. Empty unless it was chosen.
    pub weights: Vec<(Learner, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub learner: Learner,
    /// It takes both outcomes to have one.
    pub auc: Option<f64>,
    pub log_loss: f64,
    pub calibration: Vec<CalibrationBin>,
}

impl Score {
    pub(super) fn new(learner: Learner, probabilities: &[f64], outcomes: &[bool]) -> Self {
        Self {
            learner,
            auc: auc(probabilities, outcomes),
            log_loss: log_loss(probabilities, outcomes),
            calibration: calibration(probabilities, outcomes, CALIBRATION_BINS),
        }
    }
}

impl RequirementReport {
    pub fn score(&self, learner: Learner) -> Option<&Score> {
        self.scores.iter().find(|score| score.learner == learner)
    }
}

impl Report {
    /// One sentence on what predicts, and why.
    pub fn summary(&self) -> String {
        let loss = |pick: &dyn Fn(&RequirementReport) -> Learner| {
            let losses = self.requirements.iter().map(|report| report.score(pick(report)).map(|score| score.log_loss));
            losses.sum::<Option<f64>>().map(|sum| sum / self.requirements.len() as f64)
        };
        let (title, own) = (self.kind.title().to_lowercase(), loss(&|report| report.chosen).unwrap_or_default());
        let rival = if self.kind == Kind::Bma { Learner::Average } else { Learner::Bma };
        let verdict = if self.kind == Kind::Bma { ", which is not clearly better" } else { "" };
        let against = loss(&|_| rival)
            .map(|loss| format!(", against {loss:.3} for the {}{verdict}", rival.title().to_lowercase()));
        format!("Predicting with the {title}: held-out log loss {own:.3}{}.", against.unwrap_or_default())
    }
}
