//! Moving between steps, which are plain links; which of them are done; and the way back to one's own work.

use std::sync::Arc;

use leptos::prelude::*;
use tunelab_engine::scenario::Scenario;
use web_sys::Storage;

use super::file::{Lesson, Step};
use super::prose::Moment;
use crate::state::{App, Origin, Page, Setup, app};
use crate::work::link;

thread_local! {
    /// Fires when a step is done.
    static PROGRESS: ArcTrigger = ArcTrigger::new();
}

/// Sites that share an origin share its storage too.
fn key(name: &str) -> String {
    let path = window().location().pathname().unwrap_or_default();
    format!("tunelab/1{}{name}", path.trim_end_matches("index.html"))
}

fn done_key(step: &Step) -> String {
    key(&format!("lessons/{}/{}", step.bookmark.file, step.bookmark.step))
}

pub fn is_done(step: &Step) -> bool {
    PROGRESS.with(Track::track);
    window().local_storage().ok().flatten().is_some_and(|it| matches!(it.get_item(&done_key(step)), Ok(Some(_))))
}

pub fn finish(step: &Step) {
    _ = window().local_storage().ok().flatten().map(|storage| storage.set_item(&done_key(step), "done"));
    PROGRESS.with(Notify::notify);
}

fn tab_storage() -> Option<Storage> {
    window().session_storage().ok().flatten()
}

/// A step's screen, in the room that the reader is in.
pub fn screen(app: App, step: &Step, moment: Moment) -> Setup {
    let (lesson, room) = (Some(step.bookmark.clone()), app.setup.read().room.clone());
    Setup { lesson, room, ..step.cases[moment as usize].setup.clone() }
}

/// Notes the address of the user's own work, if that is what a step is about to replace.
pub fn set_aside(app: App, step: &Step) {
    let setup = app.setup.get_untracked();
    let address = match &setup.origin {
        Origin::Table => window().location().href().unwrap_or_default(),
        Origin::Scenario(scenario) => {
            let is_own = matches!(scenario, Scenario::Edited(_)) && setup.origin != step.cases[0].setup.origin;
            if setup.lesson.is_some() && !is_own {
                return;
            }
            link(&Setup { lesson: None, ..setup })
        }
    };
    _ = tab_storage().map(|storage| storage.set_item(&key("aside"), &address));
}

/// Returns to the work that was set aside, or else to the list of lessons. Work begun during the lesson stays.
pub fn leave(app: App) {
    let setup = Setup { lesson: None, ..app.setup.get_untracked() };
    let aside = tab_storage().and_then(|storage| {
        let address = storage.get_item(&key("aside")).ok()??;
        storage.remove_item(&key("aside")).ok().map(|()| address)
    });
    if matches!(setup.origin, Origin::Table | Origin::Scenario(Scenario::Edited(_))) {
        return app.setup.set(setup);
    }
    let address = aside.unwrap_or_else(|| link(&Setup { page: Page::Lessons, ..setup }));
    _ = window().location().set_hash(address.split_once('#').map_or("", |(_, fragment)| fragment));
}

#[component]
pub fn StepLink(
    step: Arc<Step>,
    #[prop(into)] text: String,
    #[prop(optional)] class: &'static str,
    /// Whether to give the step's title and state, because the text is only its number.
    #[prop(optional)]
    described: bool,
) -> impl IntoView {
    let (app, step) = (app(), StoredValue::new(step));
    let room = app.pick(|setup| setup.room.clone());
    let address = move || (room.track(), untrack(|| link(&screen(app, &step.read_value(), Moment::Before)))).1;
    let done = move || described && is_done(&step.read_value());
    let title = move || {
        let Step { bookmark, title, .. } = &**step.read_value();
        described.then(|| format!("Step {}: {title}{}", bookmark.step, if done() { " (done)" } else { "" }))
    };
    let current = move || app.setup.read().lesson.as_ref() == Some(&step.read_value().bookmark);
    view! {
        <a
            href=address
            class=move || if done() { format!("{class} done") } else { class.into() }
            title=title
            aria-label=title
            aria-current=move || (described && current()).then_some("step")
            on:click=move |_| set_aside(app, &step.read_value())
        >
            {text}
        </a>
    }
}

#[component]
pub fn Steps(lesson: Lesson) -> impl IntoView {
    let item = |step: Arc<Step>| {
        let text = step.bookmark.step.to_string();
        view! { <li><StepLink step text described=true /></li> }
    };
    view! { <ol class="trail" aria-label="Steps">{lesson.steps.into_iter().map(item).collect_view()}</ol> }
}
