//! Where a table comes from: the clipboard, the site, or the browser's storage.

use leptos::prelude::*;
use tunelab_charts::format::count;
use tunelab_worker::files::Entry;
use wasm_bindgen_futures::spawn_local;

use crate::ui::{Fold, Panel, Problem};
use crate::work::{Upload, work};

/// File stem, title, what it holds and its terms, who to credit, and their address.
const BUNDLED: [[&str; 5]; 2] = [
    [
        "penguins",
        "Palmer penguins",
        "Which measurements tell a female? 344 penguins, CC0. Data: ",
        "Kristen Gorman and Palmer Station LTER, published by Horst, Hill and Gorman",
        "https://allisonhorst.github.io/palmerpenguins/",
    ],
    [
        "anes96",
        "1996 election study",
        "What predicts a vote for Dole? 944 respondents, public domain, as extracted for statsmodels. Data: ",
        "American National Election Studies",
        "https://electionstudies.org/",
    ],
];

#[component]
pub fn SourcesPanel() -> impl IntoView {
    let work = work();
    let bundled = move |[stem, title, about, credit, address]: [&'static str; 5]| {
        view! {
            <li>
                <button on:click=move |_| work.open_bundled(stem)>{title}</button>
                <span class="muted">{about} <a href=address target="_blank" rel="noreferrer">{credit}</a></span>
            </li>
        }
    };
    let pasted = RwSignal::new(String::new());
    view! {
        <Panel title="What else can I open?">
            <p class="answer">
                "Drop or paste CSV, TSV, xlsx or ods anywhere, with a row for each observation and the requirement last. It never leaves this browser."
            </p>
            <ul class="sources">
                <li>
                    <textarea rows="2" aria-label="A table to open" placeholder="speed,smoke,ok" on:input=move |event| pasted.set(event_target_value(&event))></textarea>
                    <button disabled=move || pasted.read().trim().is_empty() on:click=move |_| work.open(vec![Upload::pasted(&pasted.read())])>"Open text"</button>
                </li>
                {BUNDLED.map(bundled).collect_view()}
            </ul>
        </Panel>
    }
}

#[component]
pub fn EarlierPanel() -> impl IntoView {
    let work = work();
    let (entries, problem) = (RwSignal::new(Vec::new()), RwSignal::new(None));
    Effect::new(move || {
        work.stored.track();
        spawn_local(async move {
            match work.earlier().await {
                Ok(found) => _ = entries.try_maybe_update(|old| (*old != found, *old = found)),
                Err(failure) => _ = problem.try_set(failure.message()),
            }
        });
    });
    let record = Memo::new(move |_| (work.stored.track(), work.record()).1);
    let entry = move |Entry { id, name, rows, saved }| {
        let about =
            move || format!("{}, {saved}{}", count(rows, "row"), if record.get() == Some(id) { ", open" } else { "" });
        view! {
            <li>
                <button class="link" on:click=move |_| work.reopen(id)>{name}</button>
                <span class="muted">{about}</span>
                <Fold label="Delete">
                    <button class="flagged" on:click=move |_| work.forget(id)>"Delete from this browser"</button>
                </Fold>
            </li>
        }
    };
    view! {
        <Panel title="What have I opened before?">
            <p class="answer">
                {move || format!("This browser keeps {}, edits included.", count(entries.read().len(), "table"))}
                " To move one or keep it for long, save a project from Share."
            </p>
            <Problem of=problem />
            <ul class="sources" data-testid="earlier">
                {move || entries.get().into_iter().map(|it| entry(it).into_any()).collect_view()}
            </ul>
        </Panel>
    }
}
