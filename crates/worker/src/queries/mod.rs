//! The engine worker's queries, one module for each part of the page.

pub mod advice;
pub mod analysis;
pub mod experiments;
pub mod explain;
pub mod mape;
pub mod models;
pub mod planning;

use crate::bridge::{Route, route};
use crate::lab::Learn;

/// Those that the first screen needs, which are all that the first download holds.
pub fn first_routes() -> Vec<Route> {
    [analysis::routes(), planning::routes()].into_iter().flatten().collect()
}

pub fn later_routes() -> Vec<Route> {
    let pages = [advice::routes(), experiments::routes(), explain::routes(), mape::routes(), models::routes()];
    pages.into_iter().flatten().chain([route::<Learn>()]).collect()
}
