//! One module for each page.

mod data;
mod experiments;
mod explain;
mod lessons;
mod mape;
mod models;
mod workbench;

use leptos::prelude::*;

use crate::state::Page;

pub fn show(page: Page) -> AnyView {
    match page {
        Page::Workbench => workbench::Workbench().into_any(),
        Page::Data => data::Data().into_any(),
        Page::Models => models::Models().into_any(),
        Page::Explain => explain::Explain().into_any(),
        Page::Loop => mape::Loop().into_any(),
        Page::Experiments => experiments::Experiments().into_any(),
        Page::Lessons => lessons::Lessons().into_any(),
    }
}
