//! Planners: from a present state to the configuration that should replace it.

mod explanation;
mod gene;
mod genetic;
mod map;
mod operators;
mod outcome;
mod planner;
mod problem;
mod settings;

pub use self::map::{ProbabilityMap, probability_map};
pub use self::outcome::{Plan, PlanError, Stop, Trace};
pub use self::planner::Planner;
pub use self::problem::Problem;
pub use self::settings::{Goal, Limit, Settings, Weights};
