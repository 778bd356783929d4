//! The engine worker's queries, one module for each part of the page.

pub mod analysis;
pub mod planning;

use crate::bridge::Route;

pub fn routes() -> Vec<Route> {
    [analysis::routes(), planning::routes()].into_iter().flatten().collect()
}
