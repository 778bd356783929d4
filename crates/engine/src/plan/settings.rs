//! What the person planning asks for.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::PlanError;

const LARGEST_WEIGHT: f64 = 1e6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub goal: Goal,
    pub weights: Weights,
    /// By variable. Variables past the end are free.
    pub limits: Vec<Limit>,
    /// From 0, which trusts the mean prediction, to 1, which trusts its lower bound. `None` leaves it to the planner.
    pub caution: Option<f64>,
    pub seed: u64,
    /// Whether to record the search for display.
    pub trace: bool,
}

/// What makes one valid plan better than another. Any valid plan is better than any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
#[serde(default)]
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
#[serde(rename_all = "lowercase")]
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
    /// The same settings with every number in its range, whatever a damaged link held.
    pub(super) fn tamed(&self) -> Self {
        let tame = |value: f64, most| if value.is_nan() { 0.0 } else { value.clamp(0.0, most) };
        let Weights { probability, cost, penalty } = self.weights;
        let [probability, cost, penalty] = [probability, cost, penalty].map(|weight| tame(weight, LARGEST_WEIGHT));
        let caution = self.caution.map(|caution| tame(caution, 1.0));
        Self { weights: Weights { probability, cost, penalty }, caution, ..self.clone() }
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
