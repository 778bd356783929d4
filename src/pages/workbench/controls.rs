//! A control for every variable.

use leptos::prelude::*;
use tunelab_engine::space::{Role, Variable};

use crate::figures::value_text;
use crate::state::app;
use crate::ui::{Panel, Term, VariableControl, glossary};

#[component]
pub fn EnvironmentPanel() -> impl IntoView {
    let app = app();
    let unmoved = app.pick(|setup| setup.state.is_empty());
    let reset = move || {
        view! { <button class="quiet" disabled=unmoved on:click=move |_| app.edit(|setup| setup.state.clear())>"Reset"</button> }
    };
    view! {
        <Panel title="What is the world like?" class="world" tools=reset>
            <p class="answer">"Move the " <Term means=glossary::ENVIRONMENT>"environment"</Term> " and watch the plan."</p>
            <div class="controls" data-testid="environment">
                <Controls role=Role::Environment />
            </div>
        </Panel>
    }
}

/// The variables of one role. Those that a plan moves show where to.
#[component]
pub fn Controls(role: Role, #[prop(optional, into)] planned: Signal<Option<Vec<f64>>>) -> impl IntoView {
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
        let described = variable.clone();
        let target = move || marked.get().map(|to| format!("→ {}", value_text(&described, to)));
        view! {
            <VariableControl index variable value marked on_input=move |value| app.set_value(index, value)>
                {(role == Role::Configuration).then(|| view! { <b class="to">{target}</b> })}
            </VariableControl>
        }
    };
    move || variables.get().into_iter().map(control).collect_view()
}
