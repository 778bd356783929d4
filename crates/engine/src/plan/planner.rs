//! The choice of planner.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::evolution::{fitest, genetic, nsga3};
use super::gene::draw;
use super::search::{Aim, Search};
use super::settings::position_of;
use super::{Goal, Plan, PlanError, Problem, Stop, Trace, direct, xda};
use crate::knowledge::{Knowledge, Ranking};
use crate::learn::Kind;
use crate::random::stream;

/// A search that is good at finding an ensemble's best point also finds its errors, so it asks for some agreement.
const ENSEMBLE_CAUTION: f64 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Planner {
    #[default]
    Direct,
    Genetic,
    Xda,
    Xdav2Shap,
    Xdav2Permutation,
    Nsga3,
    Fitest,
    Random,
}

impl Planner {
    pub const ALL: [Self; 8] = [
        Self::Direct,
        Self::Genetic,
        Self::Xda,
        Self::Xdav2Shap,
        Self::Xdav2Permutation,
        Self::Nsga3,
        Self::Fitest,
        Self::Random,
    ];

    pub fn name(self) -> &'static str {
        self.labels()[0]
    }

    pub fn title(self) -> &'static str {
        self.labels()[1]
    }

    pub fn description(self) -> &'static str {
        self.labels()[2]
    }

    fn labels(self) -> [&'static str; 3] {
        match self {
            Self::Direct => [
                "direct",
                "Direct",
                "Measures what each variable does to each requirement and solves for the best mix.",
            ],
            Self::Genetic => ["genetic", "Genetic search (TUNE)", "Breeds 100 configurations for 50 generations."],
            Self::Xda => ["xda", "XDA", "Climbs the summary curves, then descends where they fall least."],
            Self::Xdav2Shap => [
                "xdav2-shap",
                "XDAv2 by SHAP",
                "Climbs the summary curves, then gives up the variables with the least SHAP importance first.",
            ],
            Self::Xdav2Permutation => [
                "xdav2-permutation",
                "XDAv2 by permutation",
                "Climbs the summary curves, then gives up the variables with the least permutation importance first.",
            ],
            Self::Nsga3 => {
                ["nsga3", "NSGA-III", "Evolves a front of valid configurations, one objective per variable."]
            }
            Self::Fitest => ["fitest", "FITEST", "Evolves configurations until one meets every target."],
            Self::Random => ["random", "Random", "Draws one configuration blindly."],
        }
    }

    /// False for a planner that ignores the goal: XDA, XDAv2 and NSGA-III always seek the most preferred plan.
    pub fn follows_goal(self) -> bool {
        matches!(self, Self::Direct | Self::Genetic | Self::Fitest)
    }

    /// The caution used when the settings give none. The papers' planners trust the mean prediction.
    pub fn default_caution(self, knowledge: &Knowledge) -> f64 {
        if self == Self::Direct && knowledge.kind == Some(Kind::Average) { ENSEMBLE_CAUTION } else { 0.0 }
    }

    pub(super) fn aim(self, problem: &Problem) -> Aim {
        let goal = if self.follows_goal() { problem.settings.goal } else { Goal::Preferred };
        Aim::new(problem, goal, problem.settings.caution.unwrap_or(self.default_caution(problem.knowledge)))
    }

    /// Searches whether or not the present state is a violation.
    pub fn plan(self, problem: &Problem) -> Plan {
        let mut search = Search::new(problem, self.aim(problem));
        let random = &mut stream(problem.settings.seed, "plan", 0);
        match self {
            Self::Direct => direct::plan(search),
            Self::Genetic => genetic::plan(search, random),
            Self::Xda => xda::plan(search, None),
            Self::Xdav2Shap => xda::plan(search, Some(Ranking::Shap)),
            Self::Xdav2Permutation => xda::plan(search, Some(Ranking::Permutation)),
            Self::Nsga3 => nsga3::plan(search, random),
            Self::Fitest => fitest::plan(search, random),
            Self::Random => {
                search.evaluate_one(&draw(&problem.genes, random));
                search.conclude(Stop::Budget, Trace::None)
            }
        }
    }
}

/// [`Planner::Direct`] alone, for a binary that leaves the other planners out.
pub fn plan_directly(problem: &Problem) -> Plan {
    direct::plan(Search::new(problem, Planner::Direct.aim(problem)))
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
