//! The Data page: what a table's columns mean, a scenario of one's own, and where to find more.

mod column;
mod editor;
mod scenario;
mod sources;
mod table;

use leptos::prelude::*;

use self::scenario::ScenarioPanel;
use self::sources::{EarlierPanel, SourcesPanel};
use self::table::TablePanel;
use crate::work::work;

#[component]
pub fn Data() -> impl IntoView {
    let work = work();
    let shown = Memo::new(move |_| work.shown());
    let file = Memo::new(move |_| shown.read().as_ref().map(|draft| draft.file.clone()));
    view! {
        <div class="panels data">
            {move || match file.get() {
                Some(file) => view! { <TablePanel file shown /> }.into_any(),
                None => ScenarioPanel().into_any(),
            }}
            <SourcesPanel />
            <EarlierPanel />
        </div>
    }
}
