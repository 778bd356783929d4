//! Seeded simulators that know their true probabilities.

mod case_study;
mod driving;
mod mission;
mod rescue_robot;
mod robot;
mod simulator;
mod uav;

use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::case_study::{CaseStudy, Strictness, System};
pub use self::simulator::{Correlation, ScenarioError, Simulator};
use crate::observations::Observations;
use crate::predictor::Predictor;
use crate::random::{Random, stream};
use crate::space::SemanticSpace;

/// A world to observe and adapt in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scenario {
    /// TUNE's search and rescue robot.
    #[default]
    RescueRobot,
    /// One of XDAv2's eighteen set-ups.
    Study(CaseStudy),
    /// A user's own simulator. It must pass [`Scenario::validate`] before any other use.
    Edited(Simulator),
}

/// What the two kinds of simulator have in common.
trait World {
    fn title(&self) -> String;
    fn space(&self) -> SemanticSpace;
    fn start(&self) -> Vec<f64>;
    fn truth(&self) -> Vec<Arc<dyn Predictor>>;
    fn simulate(&self, rows: usize, random: &mut Random) -> Observations;
}

impl Scenario {
    pub fn built_in() -> Vec<Self> {
        [Self::RescueRobot].into_iter().chain(CaseStudy::all().map(Self::Study)).collect()
    }

    /// The name that a built-in scenario is parsed from.
    pub fn name(&self) -> String {
        match self {
            Self::RescueRobot => "rescue-robot".into(),
            Self::Study(study) => study.name(),
            Self::Edited(_) => "edited".into(),
        }
    }

    pub fn title(&self) -> String {
        self.world().title()
    }

    pub fn description(&self) -> String {
        match self {
            Self::RescueRobot => "A robot searches a damaged building and must keep a safe distance from obstacles.",
            Self::Study(study) => study.system.description(),
            Self::Edited(_) => "A logistic simulator with your own variables and true effects.",
        }
        .into()
    }

    pub fn space(&self) -> SemanticSpace {
        self.world().space()
    }

    /// The state that the workbench opens on.
    pub fn start(&self) -> Vec<f64> {
        self.world().start()
    }

    /// How many observations the workbench opens with: as many as the scenario's paper learns from.
    pub fn rows(&self) -> usize {
        if matches!(self, Self::Study(_)) { 3000 } else { 225 }
    }

    /// The true effects, to reveal or to edit, when the truth is a logistic model.
    pub fn simulator(&self) -> Option<Simulator> {
        match self {
            Self::RescueRobot => Some(rescue_robot::simulator()),
            Self::Study(_) => None,
            Self::Edited(simulator) => Some(simulator.clone()),
        }
    }

    pub fn validate(&self) -> Result<(), ScenarioError> {
        self.simulator().map_or(Ok(()), |simulator| simulator.validate())
    }

    /// The true probability of each requirement.
    pub fn truth(&self) -> Vec<Arc<dyn Predictor>> {
        self.world().truth()
    }

    /// Runs the system at random points. More rows only add to the end.
    pub fn simulate(&self, rows: usize, seed: u64) -> Observations {
        self.world().simulate(rows, &mut stream(seed, "simulate", 0))
    }

    fn world(&self) -> Box<dyn World> {
        match self {
            Self::RescueRobot => Box::new(rescue_robot::simulator()),
            Self::Study(study) => Box::new(*study),
            Self::Edited(simulator) => Box::new(simulator.clone()),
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
