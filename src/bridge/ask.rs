//! A question that follows the signals that it reads. One request is in flight at a time, and the newest wins.
//!
//! The machinery works on erased types, so that it is in the download once.

use std::any::Any;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use tunelab_worker::bridge::{Query, decode};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::client::{Request, exchange};
use super::{Failure, Notice, measure, now, status};

type Erased = Arc<dyn Any + Send + Sync>;

/// An answer with the query that it answers. Draw it from that query's space and state, and the two always agree.
pub struct Answered<Q: Query> {
    pub query: Arc<Q>,
    pub value: Q::Answer,
    /// False while a better answer is on its way.
    pub last: bool,
}

impl<Q: Query> Deref for Answered<Q> {
    type Target = Q::Answer;

    fn deref(&self) -> &Q::Answer {
        &self.value
    }
}

#[derive(Clone, Copy)]
struct Signals {
    answer: RwSignal<Option<Erased>>,
    error: RwSignal<Option<String>>,
    pending: RwSignal<bool>,
}

pub struct Asked<Q>(Signals, PhantomData<fn() -> Q>);

impl<Q> Clone for Asked<Q> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Q> Copy for Asked<Q> {}

impl<Q: Query> Asked<Q> {
    /// The latest answer. It stays until the next arrives, so nothing flickers.
    pub fn get(self) -> Option<Arc<Answered<Q>>> {
        self.0.answer.get()?.downcast().ok()
    }

    /// Why the latest query has no answer.
    pub fn error(self) -> Option<String> {
        self.0.error.get()
    }

    pub fn is_pending(self) -> bool {
        self.0.pending.get()
    }
}

/// Asks whenever `query` changes, and forgets the answer when it is `None`. Work stops when the owner goes away.
pub fn ask<Q: Query>(query: impl Fn() -> Option<Q> + 'static) -> Asked<Q> {
    let kind = Kind {
        measure: Q::MEASURE,
        supersedes: |newer, older| {
            Option::zip(newer.downcast_ref::<Q>(), older.downcast_ref()).is_none_or(|(a, b)| a.supersedes(b))
        },
        pair: |query, body, last| {
            let query = query.clone().downcast::<Q>().expect("a line carries one kind of query");
            Arc::new(Answered { query, value: decode(body), last })
        },
    };
    let question =
        move || query().map(|query| Question { request: Request::new(&query), query: Arc::new(query), asked: now() });
    Asked(follow(kind, Box::new(question)), PhantomData)
}

/// What the machinery needs to know about one type of query.
struct Kind {
    measure: Option<&'static str>,
    supersedes: fn(&Erased, &Erased) -> bool,
    pair: fn(&Erased, &[u8], bool) -> Erased,
}

struct Question {
    request: Request,
    query: Erased,
    asked: f64,
}

struct Line {
    kind: Kind,
    signals: Signals,
    /// The newest request, unless it failed.
    newest: RefCell<Option<Request>>,
    running: RefCell<Option<(Erased, AbortHandle)>>,
    waiting: RefCell<Option<Question>>,
}

/// Lives in the effect, and so stops the line when that is disposed of.
struct Follower(Rc<Line>);

impl Drop for Follower {
    fn drop(&mut self) {
        self.0.stop();
    }
}

fn follow(kind: Kind, question: Box<dyn Fn() -> Option<Question>>) -> Signals {
    let signals = Signals { answer: RwSignal::default(), error: RwSignal::default(), pending: RwSignal::default() };
    let (newest, running, waiting) = Default::default();
    let follower = Follower(Rc::new(Line { kind, signals, newest, running, waiting }));
    Effect::new(move || {
        status().resume.track();
        let Follower(line) = &follower;
        line.submit(question());
    });
    signals
}

impl Line {
    fn submit(self: &Rc<Self>, question: Option<Question>) {
        let request = question.as_ref().map(|question| question.request.clone());
        if self.newest.replace(request.clone()) == request && request.is_some() {
            return;
        }
        self.set_pending(question.is_some());
        let Some(question) = question else {
            self.stop();
            self.signals.answer.maybe_update(|answer| answer.take().is_some());
            return self.set_error(None);
        };
        let useful = |(older, _): &(Erased, _)| !(self.kind.supersedes)(&question.query, older);
        if self.running.borrow().as_ref().is_some_and(useful) {
            self.waiting.replace(Some(question));
        } else {
            self.stop();
            self.start(question);
        }
    }

    fn stop(&self) {
        self.waiting.take();
        self.running.take().inspect(|(_, handle)| handle.abort());
    }

    fn start(self: &Rc<Self>, question: Question) {
        let query = question.query.clone();
        let (run, handle) = abortable(self.clone().run(question));
        self.running.replace(Some((query, handle)));
        spawn_local(async { _ = run.await });
    }

    async fn run(self: Rc<Self>, Question { request, query, asked }: Question) {
        let show = |body: &[u8], last| {
            self.signals.answer.try_set(Some((self.kind.pair)(&query, body, last)));
            self.set_error(None);
        };
        let outcome = exchange(&request, &JsValue::UNDEFINED, &|body| show(body, false)).await;
        self.running.take();
        // The worker starts on the next question while this answer is drawn.
        let next = self.waiting.take().filter(|_| !matches!(outcome, Err(Failure::Cancelled)));
        let overtaken = next.map(|next| self.start(next)).is_some();
        self.set_pending(overtaken);
        match outcome {
            Ok(frame) => {
                show(&frame.body, true);
                self.kind.measure.inspect(|name| measure(name, asked));
            }
            Err(_) if overtaken => {}
            Err(Failure::Cancelled) => {
                self.newest.take();
                status().tell(Notice::Stopped);
            }
            Err(failure) => self.set_error(failure.message()),
        }
    }

    fn set_pending(&self, pending: bool) {
        self.signals.pending.try_maybe_update(|old| (std::mem::replace(old, pending) != pending, ()));
    }

    fn set_error(&self, error: Option<String>) {
        self.signals.error.try_maybe_update(|old| (std::mem::replace(old, error.clone()) != error, ()));
    }
}
