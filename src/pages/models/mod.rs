//! The Models page.

use leptos::prelude::*;

#[component]
pub fn Models() -> impl IntoView {}
