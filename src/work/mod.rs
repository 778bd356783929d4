//! The user's work on its way in and out: opened from files, kept in the address and the browser, shared and exported.

mod address;
mod exports;
mod keeping;
mod link;
mod opening;
mod report;
mod tables;

use std::future::poll_fn;
use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use futures::channel::{mpsc, oneshot};
use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use tunelab_engine::scenario::Scenario;
use tunelab_import::Schema;
use tunelab_worker::bridge::Query;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

pub use self::link::link;
pub use self::opening::{Question, Upload};
pub use self::report::variable_table;
pub use self::tables::Draft;
use crate::bridge::{Failure, Notice, call, now, status};
use crate::state::{App, TableFile};

/// How long, in milliseconds, keeping waits for the analysis of what was just opened.
const DEFERENCE: f64 = 3000.0;

#[derive(Clone, Copy)]
pub struct Work {
    app: App,
    /// A table that cannot be analysed as it stands. Meanwhile the app keeps the last one that could.
    pub draft: RwSignal<Option<Draft>>,
    /// What an ambiguous file needs to know.
    pub question: RwSignal<Option<Question>>,
    /// The user's own scenario, which stays on offer when they look at another.
    pub edited: Memo<Option<Scenario>>,
    /// Fires when the browser's storage has changed.
    pub stored: Trigger,
    /// How many changes of table are under way. Nothing is kept until they end.
    changing: RwSignal<u32>,
    /// Counts those changes, so that only the newest takes effect.
    turn: StoredValue<u32>,
    /// Where the present entry of the browser's history is. `None` until its address has been written.
    place: StoredValue<Option<address::Place>>,
}

pub fn work() -> Work {
    expect_context()
}

/// Opens what the address holds, and from then on keeps every change.
pub type Keeper = fn(Work);

/// A first visit has nothing to open, so it downloads this only once the first screen works.
#[wasm_split(work, fallible)]
pub fn keeper() -> Result<Keeper, SplitLoaderError> {
    Ok(|work| {
        work.follow_address();
        work.keep_tables();
    })
}

pub fn is_linked() -> bool {
    window().location().hash().is_ok_and(|hash| !hash.is_empty())
}

impl Work {
    pub fn provide(app: App) -> Self {
        let edited = Memo::new(move |last: Option<&Option<Scenario>>| {
            let setup = app.setup.read();
            setup.scenario().filter(|it| matches!(it, Scenario::Edited(_))).or(last.and_then(Option::as_ref)).cloned()
        });
        let (draft, question, stored, changing, turn, place) = Default::default();
        let work = Self { app, draft, question, edited, stored, changing, turn, place };
        provide_context(work);
        work
    }

    /// The table that the user is working on, analysed or not.
    fn in_hand(self) -> Option<(Arc<TableFile>, Schema)> {
        let draft = self.draft.get().filter(|draft| draft.taken_up).map(|draft| (draft.file, draft.schema));
        draft.or_else(|| self.app.table.get().map(|table| (table.file, table.schema)))
    }

    /// Runs a change of table, which overtakes any that is under way. It is given its turn.
    fn change<F: Future<Output = Result<(), Failure>> + 'static>(self, change: impl FnOnce(u32) -> F) {
        *self.turn.write_value() += 1;
        *self.changing.write() += 1;
        self.run_change(Box::pin(change(self.turn.get_value())));
    }

    fn run_change(self, change: LocalBoxFuture<'static, Result<(), Failure>>) {
        spawn(async move {
            change.await.unwrap_or_else(complain);
            // The user is waiting for the analysis, so it has the processors first.
            let began = now();
            pause(10).await;
            while self.app.analysis.is_pending() && now() - began < DEFERENCE {
                pause(10).await;
            }
            *self.changing.write() -= 1;
        });
    }

    fn still(self, turn: u32) -> Result<(), Failure> {
        if self.turn.get_value() == turn { Ok(()) } else { Err(Failure::Cancelled) }
    }
}

/// Runs a task that reads signals without following them.
fn spawn(task: impl Future<Output = ()> + 'static) {
    let mut task: LocalBoxFuture<'static, ()> = Box::pin(task);
    spawn_local(poll_fn(move |context| untrack(|| task.as_mut().poll(context))));
}

fn complain(failure: Failure) {
    failure.message().into_iter().for_each(|message| status().tell(Notice::Error(message)));
}

fn refused(reason: impl ToString) -> Failure {
    Failure::Refused(reason.to_string())
}

/// Asks a question that has no attachment.
async fn query<Q: Query>(query: &Q) -> Result<(Q::Answer, JsValue), Failure> {
    call(query, &JsValue::UNDEFINED).await
}

async fn pause(milliseconds: u64) {
    let (done, waited) = oneshot::channel();
    set_timeout(move || _ = done.send(()), Duration::from_millis(milliseconds));
    _ = waited.await;
}

/// Acts at once when the returned function is called, then rests. Calls during the act or the rest count as one.
fn throttled(rest: u64, act: Box<dyn Fn() -> LocalBoxFuture<'static, ()>>) -> impl Fn() {
    let (sender, calls) = mpsc::unbounded();
    spawn(async move {
        let mut calls = calls.ready_chunks(1024);
        while calls.next().await.is_some() {
            act().await;
            pause(rest).await;
        }
    });
    move || _ = sender.unbounded_send(())
}
