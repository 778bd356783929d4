//! The Explain page.

use leptos::prelude::*;

#[component]
pub fn Explain() -> impl IntoView {}
