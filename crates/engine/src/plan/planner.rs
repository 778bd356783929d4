//! The choice of planner.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::settings::position_of;
use super::{Plan, PlanError, Problem, genetic};
use crate::random::stream;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Planner {
    #[default]
    Genetic,
}

impl Planner {
    pub const ALL: [Self; 1] = [Self::Genetic];

    pub fn name(self) -> &'static str {
        self.labels().0
    }

    pub fn title(self) -> &'static str {
        self.labels().1
    }

    fn labels(self) -> (&'static str, &'static str) {
        match self {
            Self::Genetic => ("genetic", "Genetic search (TUNE)"),
        }
    }

    /// Searches whether or not the present state is a violation.
    pub fn plan(self, problem: &Problem) -> Result<Plan, PlanError> {
        let random = &mut stream(problem.settings.seed, "plan", 0);
        let (stop, trace) = match self {
            Self::Genetic => genetic::search(problem, random),
        };
        Ok(problem.conclude(stop, trace))
    }
}

impl fmt::Display for Planner {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Planner {
    type Err = PlanError;

    fn from_str(name: &str) -> Result<Self, PlanError> {
        Ok(Self::ALL[position_of(name, &Self::ALL.map(Self::name))?])
    }
}
