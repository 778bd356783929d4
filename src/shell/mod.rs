//! What surrounds every page: navigation, the choice of observations, and the status bar.

mod open;
mod share;
mod source;
mod status;

use leptos::prelude::*;
use tunelab_worker::queries::analysis::Prepare;

use self::open::Inlets;
use self::share::Share;
use self::source::SourceBar;
use self::status::StatusBar;
use crate::bridge::ask;
use crate::pages;
use crate::state::{App, Page, Setup};
use crate::ui::{Problem, Tooltip};
use crate::work::Work;

#[component]
pub fn Shell() -> impl IntoView {
    let app = App::provide(Setup::default());
    Work::provide(app);
    let page = app.pick(|setup| setup.page);
    ask(move || app.training.get().map(|_| Prepare));
    let tab = move |to: Page| {
        view! {
            <button aria-current=move || (page.get() == to).then_some("page") on:click=move |_| app.edit(|setup| setup.page = to)>
                {to.title()}
            </button>
        }
    };
    // Experiments and lessons bring their own observations.
    let has_source = Memo::new(move |_| !matches!(page.get(), Page::Experiments | Page::Lessons));
    view! {
        <header class="masthead">
            <h1>"Tunelab"</h1>
            <nav aria-label="Pages">{Page::ALL.map(tab).collect_view()}</nav>
            <div class="tools"><Share /></div>
        </header>
        <main>
            {move || has_source.get().then(|| view! { <SourceBar /> })}
            <Problem of=Signal::derive(move || app.analysis.error().or(app.training.error())) />
            {move || { let page = page.get(); untrack(|| pages::show(page)) }}
            <Inlets />
            <StatusBar />
            <Tooltip />
        </main>
    }
}
