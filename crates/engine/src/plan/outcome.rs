//! What a planner hands back.

use serde::{Deserialize, Serialize};

use crate::space::Points;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Every variable after adaptation.
    pub point: Vec<f64>,
    /// Each requirement's mean probability at `point`.
    pub probabilities: Vec<f64>,
    /// The same at the present state.
    pub before: Vec<f64>,
    /// Whether every one of `probabilities` reaches its target. If not, this is the safest point found.
    pub valid: bool,
    /// TUNE's f2.
    pub cost: f64,
    /// XDA's score.
    pub score: f64,
    /// TUNE's fitness; lower is better.
    pub objective: f64,
    /// How many configurations the search put to the predictors.
    pub evaluations: usize,
    pub stop: Stop,
    pub trace: Trace,
    pub explanation: String,
}

impl Plan {
    /// The probability that all requirements hold, taking them as independent.
    pub fn probability(&self) -> f64 {
        self.probabilities.iter().product()
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    /// It used all its generations, draws or evaluations.
    Budget,
    /// None of its moves helped any more.
    Converged,
    /// It sought only to meet the targets, and did.
    TargetsMet,
}

/// A record of the search, in whole points.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Trace {
    #[default]
    None,
    /// Each generation's population, fittest first.
    Generations(Vec<Points>),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum PlanError {
    #[error("there is nothing to adapt: mark at least one variable as configuration")]
    NoConfiguration,
    #[error("there is nothing to adapt: every configuration variable is locked")]
    AllLocked,
    #[error("the range allowed for \"{0}\" holds no value of its domain")]
    EmptyRange(String),
    #[error("the present state has no usable value for \"{0}\"")]
    State(String),
    #[error("the weights and the penalty must be numbers from 0 to a million")]
    Weights,
    #[error("caution must lie between 0 and 1")]
    Caution,
    #[error("\"{name}\" is not one of {known}")]
    Unknown { name: String, known: String },
}
