//! The Loop page's queries.

use crate::bridge::Route;

pub fn routes() -> Vec<Route> {
    vec![]
}
