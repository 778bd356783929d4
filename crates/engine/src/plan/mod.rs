//! Planners: from a present state to the configuration that should replace it.

mod advice;
mod direct;
mod evolution;
mod explanation;
mod gene;
mod outcome;
mod planner;
mod problem;
mod search;
mod settings;
mod xda;

pub use self::advice::{
    Impasse, Opening, PolicyStep, ProbabilityMap, alternatives, impasse, policy, probability_map, trade_off,
};
pub use self::outcome::{Action, FrontPoint, Plan, PlanError, Step, Stop, SummaryCurve, Trace};
pub use self::planner::{Planner, plan_directly};
pub use self::problem::Problem;
pub use self::settings::{Goal, Limit, Settings, Weights};
