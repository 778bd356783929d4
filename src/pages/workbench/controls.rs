//! A control for every variable.

use leptos::prelude::*;
use tunelab_engine::space::{Role, Variable};

use super::Verdict;
use crate::figures::value_text;
use crate::state::app;
use crate::ui::{Panel, Term, VariableControl, glossary, gradually};

#[component]
pub fn EnvironmentPanel(verdict: Verdict) -> impl IntoView {
    let app = app();
    let unmoved = app.pick(|setup| setup.state.is_empty());
    let reset = move || {
        view! { <button class="quiet" disabled=unmoved on:click=move |_| app.edit(|setup| setup.state.clear())>"Reset"</button> }
    };
    let impasse = Memo::new(move |_| verdict.get()?.impasse.clone());
    let opening = Signal::derive(move || Some(impasse.get()?.opening?.state));
    view! {
        <Panel title="What is the world like?" class="world" tools=reset>
            <p class="answer" hidden=move || impasse.read().is_some()>
                "The system cannot change its " <Term means=glossary::ENVIRONMENT>"environment"</Term> ", only its "
                <Term means=glossary::CONFIGURATION>"configuration"</Term> ". Move a slider and watch the plan."
            </p>
            {move || impasse.get().map(|it| view! { <p class="answer impasse" tabindex="0" data-testid="impasse">{it.explanation}</p> })}
            <div class="controls" data-testid="environment">
                <Controls role=Role::Environment planned=opening />
            </div>
        </Panel>
    }
}

/// The variables of one role. Those that a plan moves show where to.
#[component]
pub fn Controls(role: Role, #[prop(into)] planned: Signal<Option<Vec<f64>>>) -> impl IntoView {
    let app = app();
    // Without costs, so that editing one does not rebuild the controls.
    let variables = Memo::new(move |_| {
        let space = app.space.get();
        space
            .with_role(role)
            .into_iter()
            .map(|at| (at, Variable { cost: 0.0, ..space.variables[at].clone() }))
            .collect::<Vec<_>>()
    });
    let control = move |(index, variable): (usize, Variable)| {
        let value = Memo::new(move |_| app.state.read().get(index).copied().unwrap_or_default());
        let marked = Memo::new(move |_| planned.read().as_ref()?.get(index).copied().filter(|&to| to != value.get()));
        let described = Variable { unit: String::new(), ..variable.clone() };
        let target = move || marked.get().map(|to| format!("→ {}", value_text(&described, to)));
        view! {
            <VariableControl index variable value marked on_input=move |value| app.set_value(index, value)>
                {(role == Role::Configuration).then(|| view! { <b class="to">{target}</b> })}
            </VariableControl>
        }
    };
    move || {
        let variables = variables.get();
        gradually(variables.len(), move |at| control(variables[at].clone()).into_any())
    }
}
