//! The engine worker's queries, one module for each part of the page.

pub mod advice;
pub mod analysis;
pub mod experiments;
pub mod explain;
pub mod mape;
pub mod models;
pub mod planning;
pub mod prepare;

use self::advice::Advise;
use self::analysis::{Analyze, Fit, Keep, Train};
use self::planning::{Adapt, Search};
use self::prepare::Prepare;
use crate::bridge::{Route, route};
use crate::lab::Learn;

/// Those that the first screen needs, which are all that the first download holds.
pub fn first_routes() -> Vec<Route> {
    vec![route::<Analyze>(), route::<Train>(), route::<Adapt>(), route::<Keep>()]
}

pub fn later_routes() -> Vec<Route> {
    let workbench = vec![route::<Prepare>(), route::<Fit>(), route::<Learn>(), route::<Search>(), route::<Advise>()];
    [workbench, models::routes(), explain::routes(), mape::routes(), experiments::routes()]
        .into_iter()
        .flatten()
        .collect()
}
