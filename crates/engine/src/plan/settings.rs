//! What the person planning asks for.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::PlanError;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub goal: Goal,
    pub weights: Weights,
    /// By variable. Variables past the end are free.
    pub limits: Vec<Limit>,
    /// From 0, which trusts the mean prediction, to 1, which trusts its lower bound. `None` suits it to the predictor.
    pub caution: Option<f64>,
    pub seed: u64,
    /// Whether to record the search for display.
    pub trace: bool,
}

/// What makes one valid plan better than another. Any valid plan is better than any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// TUNE's weighted sum of risk and cost.
    #[default]
    Balanced,
    /// XDA's score.
    Preferred,
    /// The probability that all requirements hold.
    Safest,
}

/// TUNE's scalarisation (Eq. 11 and 12).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    /// w1
    pub probability: f64,
    /// w2
    pub cost: f64,
    /// λ, which multiplies the risk of a point that misses a target.
    pub penalty: f64,
}

/// How far the planner may move a configuration variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    #[default]
    Free,
    Locked,
    /// Inclusive; for a category, indices of levels.
    Within {
        min: f64,
        max: f64,
    },
}

impl Default for Weights {
    fn default() -> Self {
        Self { probability: 0.6, cost: 0.4, penalty: 10.0 }
    }
}

impl Weights {
    /// TUNE's fitness; lower is better.
    pub fn objective(&self, probability: f64, valid: bool, cost: f64) -> f64 {
        self.probability * (1.0 - probability) * if valid { 1.0 } else { self.penalty } + self.cost * cost
    }
}

impl Settings {
    pub(super) fn validate(&self) -> Result<(), PlanError> {
        let Weights { probability, cost, penalty } = self.weights;
        if ![probability, cost, penalty].iter().all(|weight| (0.0..=1e6).contains(weight)) {
            return Err(PlanError::Weights);
        }
        if self.caution.is_some_and(|caution| !(0.0..=1.0).contains(&caution)) {
            return Err(PlanError::Caution);
        }
        Ok(())
    }
}

impl Goal {
    pub const ALL: [Self; 3] = [Self::Balanced, Self::Preferred, Self::Safest];

    pub fn name(self) -> &'static str {
        ["balanced", "preferred", "safest"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Balance risk and cost", "Most preferred", "Safest"][self as usize]
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Goal {
    type Err = PlanError;

    fn from_str(name: &str) -> Result<Self, PlanError> {
        Ok(Self::ALL[position_of(name, &Self::ALL.map(Self::name))?])
    }
}

/// Where a name stands among the known ones.
pub(super) fn position_of(name: &str, known: &[&str]) -> Result<usize, PlanError> {
    let unknown = || PlanError::Unknown { name: name.into(), known: known.join(", ") };
    known.iter().position(|&other| other == name).ok_or_else(unknown)
}
