//! Play, pause, step and speed.

use std::time::Duration;

use leptos::prelude::*;

use super::Run;
use crate::bridge::now;
use crate::state::mape::{Choices, MOST_STEPS};
use crate::ui::Select;

const TICK: Duration = Duration::from_millis(50);

/// Moves a second. The first moves by phases, and the others by steps.
const SPEEDS: [(&str, f64); 5] = [
    ("Phase by phase", 0.6),
    ("1 step a second", 1.0),
    ("5 steps a second", 5.0),
    ("30 steps a second", 30.0),
    ("Flat out", 1e4),
];

/// Turns time into moves.
#[derive(Clone, Copy)]
struct Pace {
    read: f64,
    due: f64,
    /// The most moves in one request. It follows what the worker does in a few ticks, so that Pause is prompt.
    batch: f64,
}

impl Pace {
    fn moves(&mut self, speed: f64, busy: bool) -> usize {
        self.batch = if busy { (0.8 * self.batch).max(1.0) } else { (self.batch + 2.0).min(60.0) };
        self.due = (self.due + speed * (now() - self.read) / 1000.0).min(self.batch);
        self.read = now();
        let moves = if busy { 0.0 } else { self.due.floor() };
        self.due -= moves;
        moves as usize
    }
}

#[component]
pub(super) fn Transport(run: Run) -> impl IntoView {
    let (playing, speed) = (RwSignal::new(false), RwSignal::new(2_usize));
    Effect::new(move || {
        let (pace, speed) = (StoredValue::new(Pace { read: now(), due: 1.0, batch: 1.0 }), speed.get());
        let tick = move || {
            if run.race.error().is_some() || run.choices.read().step >= MOST_STEPS {
                return playing.set(false);
            }
            let moves = pace.write_value().moves(SPEEDS[speed].1, run.race.is_pending() || run.race.get().is_none());
            if moves > 0 {
                run.edit(&|choices| if speed == 0 { choices.next_phase() } else { choices.advance(moves) });
            }
        };
        let timer = playing.get().then(|| set_interval_with_handle(tick, TICK).ok()).flatten();
        on_cleanup(move || timer.iter().for_each(IntervalHandle::clear));
    });
    let button = move |label: &'static str, action: fn(&mut Choices)| {
        let press = move |_| {
            playing.set(false);
            run.edit(&action);
        };
        view! { <button on:click=press>{label}</button> }
    };
    view! {
        <button class="primary play" on:click=move |_| playing.update(|playing| *playing = !*playing)>
            {move || if playing.get() { "Pause" } else { "Play" }}
        </button>
        <Select
            label="Speed"
            bare=true
            options=SPEEDS.map(|(title, _)| title.to_string()).to_vec()
            chosen=speed
            on_choose=move |index: usize| speed.set(index)
        />
        {button("Next phase", Choices::next_phase)}
        {button("+1 step", |choices| choices.advance(1))}
        {button("+100 steps", |choices| choices.advance(100))}
        {button("Reset", Choices::reset)}
    }
}
