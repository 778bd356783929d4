//! The MAPE-K loop, running in a simulator. See docs/loop.md.
//!
//! A `script` says all that a run depends on. Its `world` drifts and decides what happens, a `manager` for each
//! strategy adapts to it, and the `race` steps them together and keeps a bounded `history`.

mod history;
mod manager;
mod race;
mod script;
mod world;

pub use self::history::{History, Milestone, Tally};
pub use self::manager::{Decision, Moment, Strategy, Turn};
pub use self::race::{Error, Race};
pub use self::script::{Conditions, Disturbance, FEWEST_REMEMBERED, MOST_REMEMBERED, Script};
