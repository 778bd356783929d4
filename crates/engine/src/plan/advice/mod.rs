//! Views around a plan, for the person who decides.

mod choices;
mod impasse;
mod map;
mod policy;

pub use self::choices::{alternatives, trade_off};
pub use self::impasse::{Impasse, Opening, impasse};
pub use self::map::{ProbabilityMap, probability_map};
pub use self::policy::{PolicyStep, policy};
