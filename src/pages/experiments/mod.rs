//! The Experiments page.

use leptos::prelude::*;

#[component]
pub fn Experiments() -> impl IntoView {}
