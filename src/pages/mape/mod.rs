//! The Loop page.

use leptos::prelude::*;

#[component]
pub fn Loop() -> impl IntoView {}
