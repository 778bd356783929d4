//! One step: a guess, a task, and the computed answer with its explanation.
//!
//! Its facts are those of the step's own two setups, so its text stays true whatever else the reader tries.

use std::sync::Arc;

use leptos::html::Div;
use leptos::prelude::*;

use super::facts::Value;
use super::file::Step;
use super::prose::{Moment, Text, Values};
use super::{awaited, complaint, trail};
use crate::state::app;

/// Computes a moment's facts, from the first that is not among those `known`.
async fn compute(step: Arc<Step>, moment: Moment, known: RwSignal<Vec<Value>>) -> Result<(), String> {
    let first = known.read_untracked().len();
    for fact in &step.facts[moment as usize][first..] {
        let value = fact.value(&step.cases[moment as usize]).await?;
        known.try_update(|known| known.push(value));
    }
    Ok(())
}

#[component]
pub fn StepView(step: Arc<Step>) -> impl IntoView {
    let (app, title, choices) = (app(), step.title.clone(), step.choices.len());
    let (step, known) = (StoredValue::new(step), [RwSignal::new(vec![]), RwSignal::new(vec![])]);
    let (guess, checks) = (RwSignal::new(None::<usize>), RwSignal::new(0_u32));
    let opening = awaited(compute(step.get_value(), Moment::Before, known[0]));
    let fill = move |text: &dyn Fn(&Step) -> &Text| {
        text(&step.read_value()).fill([&known[0].read(), &[]], app.hides_truth.get())
    };
    let task = NodeRef::new();
    let choice = move |index: usize| {
        view! {
            <button
                aria-pressed=move || (guess.get() == Some(index)).to_string()
                disabled=move || checks.get() != 0
                on:click=move |_| { guess.set(Some(index)); attend(task) }
            >
                {move || fill(&|step| &step.choices[index].0)}
            </button>
        }
    };
    let check = move |_| {
        let step = step.get_value();
        trail::set_aside(app, &step);
        app.setup.set(trail::screen(app, &step, Moment::After));
        *checks.write() += 1;
    };
    let answer = move || {
        // The opening's facts come first. If they were stopped, a check takes them up again.
        (checks.get() > 0 && opening.read().is_some()).then_some(())?;
        let step = step.get_value();
        let outcome = awaited({
            let step = step.clone();
            async move {
                compute(step.clone(), Moment::Before, known[0]).await?;
                compute(step.clone(), Moment::After, known[1]).await.map(|()| trail::finish(&step))
            }
        });
        Some(move || {
            let explain = |()| verdict(&step, [&known[0].read(), &known[1].read()], guess.get(), app.hides_truth.get());
            outcome.get().map(|outcome| outcome.map_or_else(complaint, explain))
        })
    };
    let ask = NodeRef::new();
    attend(ask);
    view! {
        <div class="ask" tabindex="-1" node_ref=ask>
            <h3>{title}</h3>
            {move || paragraphs(&fill(&|step| &step.question))}
        </div>
        <div class="choices" role="group" aria-label="Your guess">{(0..choices).map(choice).collect_view()}</div>
        <div class="task" tabindex="-1" node_ref=task hidden=move || choices != 0 && guess.read().is_none()>
            {move || paragraphs(&fill(&|step| &step.task))}
            <div class="field">
                <button class="primary" on:click=check>"Check"</button>
                <span class="muted">"It also does the task for you."</span>
            </div>
        </div>
        <div class="outcome" aria-live="polite" hidden=move || checks.get() == 0>{answer}</div>
    }
}

/// Moves the focus to a part that is about to appear, which also scrolls the card to it.
fn attend(part: NodeRef<Div>) {
    request_animation_frame(move || _ = part.try_get_untracked().flatten().map(|part| part.focus()));
}

fn verdict(step: &Step, values: Values, guess: Option<usize>, hides_truth: bool) -> AnyView {
    let frame = NodeRef::new();
    attend(frame);
    let content = if hides_truth && step.facts.iter().flatten().any(|fact| fact.is_truth()) {
        paragraphs("This answer would tell the truth, which your teacher has hidden. Keep your guess for the class.")
    } else {
        (mark(step, values, guess), paragraphs(&step.explanation.fill(values, false)), claims(step, values)).into_any()
    };
    view! { <div class="verdict" data-testid="verdict" tabindex="-1" node_ref=frame>{content}</div> }.into_any()
}

fn mark(step: &Step, values: Values, guess: Option<usize>) -> AnyView {
    let holds = |&at: &usize| step.choices[at].1.as_ref().is_some_and(|claim| claim.holds(values));
    let right: Vec<_> = (0..step.choices.len()).filter(holds).collect();
    let (class, text) = match (guess, &right[..]) {
        (None, _) => return ().into_any(),
        (Some(guess), &[only]) if guess == only => ("mark right", "Right.".into()),
        (_, &[only]) => ("mark", format!("Not quite. The answer: {}", step.choices[only].0.fill(values, false))),
        _ => return complaint(format!("This step should have one right choice, and has {}.", right.len())),
    };
    view! { <p class=class>{text}</p> }.into_any()
}

/// What the explanation asserts, beside what was computed. A claim that fails is said aloud.
fn claims(step: &Step, values: Values) -> AnyView {
    let (mut failed, mut held) = (vec![], vec![]);
    for (place, claim) in &step.claims {
        let (source, found) = (&claim.source, claim.fill(values));
        if claim.holds(values) {
            held.push(view! { <li>{format!("{source}: ")} <b>{found}</b></li> });
        } else {
            failed.push(complaint(format!("{place}: the text claims that {source}, but {found} is false.")));
        }
    }
    let none = held.is_empty();
    view! {
        {failed}
        <details hidden=none>
            <summary>"Checked against the app"</summary>
            <ul class="notes">{held}</ul>
        </details>
    }
    .into_any()
}

/// A blank line parts paragraphs, and double stars enclose bold words.
fn paragraphs(text: &str) -> AnyView {
    let run = |(index, words): (usize, &str)| match (index % 2, words.to_string()) {
        (0, words) => words.into_any(),
        (_, words) => view! { <b>{words}</b> }.into_any(),
    };
    let paragraph = |text: &str| view! { <p>{text.split("**").enumerate().map(run).collect_view()}</p> };
    text.replace('\r', "").split("\n\n").map(paragraph).collect_view().into_any()
}
