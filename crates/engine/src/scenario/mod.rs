//! Seeded simulators that know their true probabilities.

mod rescue_robot;
mod simulator;

use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::simulator::{Correlation, ScenarioError, Simulator};
use crate::observations::Observations;
use crate::predictor::Predictor;
use crate::random::stream;
use crate::space::SemanticSpace;

/// A world to observe and adapt in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Scenario {
    /// TUNE's search and rescue robot.
    #[default]
    RescueRobot,
    /// A user's own simulator. It must pass [`Scenario::validate`] before any other use.
    Edited(Simulator),
}

impl Scenario {
    pub fn built_in() -> Vec<Self> {
        vec![Self::RescueRobot]
    }

    /// The name that a built-in scenario is parsed from.
    pub fn name(&self) -> String {
        match self {
            Self::RescueRobot => "rescue-robot".into(),
            Self::Edited(_) => "edited".into(),
        }
    }

    pub fn title(&self) -> String {
        self.logistic().title
    }

    pub fn space(&self) -> SemanticSpace {
        self.logistic().space()
    }

    /// The state that the workbench opens on.
    pub fn start(&self) -> Vec<f64> {
        self.logistic().start
    }

    /// The true effects, to reveal or to edit, when the truth is a logistic model.
    pub fn simulator(&self) -> Option<Simulator> {
        Some(self.logistic())
    }

    pub fn validate(&self) -> Result<(), ScenarioError> {
        self.logistic().validate()
    }

    /// The true probability of each requirement.
    pub fn truth(&self) -> Vec<Arc<dyn Predictor>> {
        vec![Arc::new(self.logistic())]
    }

    /// Runs the system at random points. More rows only add to the end.
    pub fn simulate(&self, rows: usize, seed: u64) -> Observations {
        self.logistic().simulate(rows, &mut stream(seed, "simulate", 0))
    }

    fn logistic(&self) -> Simulator {
        match self {
            Self::RescueRobot => rescue_robot::simulator(),
            Self::Edited(simulator) => simulator.clone(),
        }
    }
}

impl FromStr for Scenario {
    type Err = ScenarioError;

    fn from_str(name: &str) -> Result<Self, ScenarioError> {
        Self::built_in().into_iter().find(|scenario| scenario.name() == name).ok_or_else(|| {
            let known: Vec<_> = Self::built_in().iter().map(Self::name).collect();
            ScenarioError::Unknown { name: name.into(), known: known.join(", ") }
        })
    }
}
