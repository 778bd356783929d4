//! The Lessons page, and the card that leads through a lesson beside any other page.
//!
//! ```text
//! facts < prose < patch < file < trail < step < card
//! ```

mod card;
mod facts;
mod file;
mod patch;
mod prose;
mod step;
mod trail;

use futures::future::{abortable, join_all};
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

pub use self::card::lesson_card;
use self::file::Lesson;
use self::trail::{StepLink, Steps};
use crate::ui::{Panel, Problem};

#[component]
pub fn Lessons() -> impl IntoView {
    let lessons = awaited(async { Ok(join_all(file::index().await?.iter().map(|name| Lesson::fetch(name))).await) });
    let list = move || match lessons.get()? {
        Ok(lessons) => Some(lessons.into_iter().enumerate().map(entry).collect_view().into_any()),
        Err(problem) => Some(complaint(problem)),
    };
    view! {
        <p class="answer">
            "Each lesson is a few steps beside the live app: guess, try it, and check. Your own work waits here until you leave the lesson."
        </p>
        <div class="lessons">{list}</div>
    }
}

fn entry((index, lesson): (usize, Result<Lesson, String>)) -> AnyView {
    let lesson = match lesson {
        Ok(lesson) => lesson,
        Err(problem) => return view! { <div class="panel">{complaint(problem)}</div> }.into_any(),
    };
    let (label, step) = match lesson.steps.iter().position(|step| !trail::is_done(step)) {
        Some(0) => ("Start", 0),
        Some(step) => ("Continue", step),
        None => ("Start again", 0),
    };
    let (title, summary) = (format!("{}. {}", index + 1, lesson.title), lesson.summary.clone());
    view! {
        <Panel title>
            <p class="answer">{summary}</p>
            <div class="tools">
                <StepLink step=lesson.steps[step].clone() class="button primary" text=label />
                <Steps lesson />
            </div>
        </Panel>
    }
    .into_any()
}

fn complaint(problem: String) -> AnyView {
    view! { <Problem of=Signal::stored(Some(problem)) /> }.into_any()
}

/// The outcome of a task, once it has one. The task ends with its owner.
fn awaited<T: Send + Sync + 'static>(
    task: impl Future<Output = Result<T, String>> + 'static,
) -> RwSignal<Option<Result<T, String>>> {
    let outcome = RwSignal::new(None);
    let (task, handle) = abortable(async move { outcome.try_set(Some(task.await)) });
    spawn_local(async { _ = task.await });
    on_cleanup(move || handle.abort());
    outcome
}
