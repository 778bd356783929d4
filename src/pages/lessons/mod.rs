//! The Lessons page.

use leptos::prelude::*;

#[component]
pub fn Lessons() -> impl IntoView {}
