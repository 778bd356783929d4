//! The engine worker's queries, one module for each part of the page.

pub mod advice;
pub mod analysis;
pub mod experiments;
pub mod explain;
pub mod mape;
pub mod models;
pub mod planning;

use crate::bridge::Route;

pub fn routes() -> Vec<Route> {
    [
        advice::routes(),
        analysis::routes(),
        models::routes(),
        explain::routes(),
        mape::routes(),
        experiments::routes(),
        planning::routes(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
