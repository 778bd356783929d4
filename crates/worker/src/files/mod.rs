//! The import worker's queries.

use crate::bridge::Route;

pub fn routes() -> Vec<Route> {
    vec![]
}
