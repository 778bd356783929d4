//! One module for each page.

mod workbench;

use leptos::prelude::*;

use crate::state::Page;

pub fn show(page: Page) -> AnyView {
    match page {
        Page::Workbench => workbench::Workbench().into_any(),
        Page::Data => ().into_any(),
        Page::Models => ().into_any(),
        Page::Explain => ().into_any(),
        Page::Loop => ().into_any(),
        Page::Experiments => ().into_any(),
        Page::Lessons => ().into_any(),
    }
}
