//! What the planner may touch: which of a table's columns, and how far each.

use leptos::prelude::*;
use tunelab_engine::plan::Limit;
use tunelab_engine::space::{Role, Variable};
use tunelab_import::Usage;

use crate::state::app;
use crate::ui::{NumberField, Toggle};

/// Marks a table's columns as configuration.
#[component]
pub fn Roles() -> impl IntoView {
    let app = app();
    let toggle = move |(index, variable): (usize, &Variable)| {
        let name = variable.name.clone();
        let on = Signal::derive(move || {
            app.space.get().variables.get(index).is_some_and(|it| it.role == Role::Configuration)
        });
        let on_toggle = move |on| {
            app.edit_field(&name, &|field| field.usage = if on { Usage::Configuration } else { Usage::Environment });
        };
        view! { <Toggle label=variable.name.clone() on on_toggle /> }
    };
    view! {
        <p class="answer">"Tick the variables that the system can set for itself."</p>
        <div class="toggles">{app.space.get_untracked().variables.iter().enumerate().map(toggle).collect_view()}</div>
    }
}

/// Locks a variable, or narrows its range.
#[component]
pub fn LimitRow(index: usize, variable: Variable) -> impl IntoView {
    let app = app();
    let limit = Memo::new(move |_| app.setup.read().planning.limits.get(index).copied().unwrap_or_default());
    let set = move |limit| {
        let limits = &mut app.setup.write().planning.limits;
        limits.resize(limits.len().max(index + 1), Limit::Free);
        limits[index] = limit;
    };
    let (Variable { name, domain, unit, .. }, locked) =
        (variable, Signal::derive(move || limit.get() == Limit::Locked));
    let (least, most) = domain.bounds();
    let range = move || if let Limit::Within { min, max } = limit.get() { [min, max] } else { [least, most] };
    let bound = |side: usize| {
        let on_change = move |typed: f64| {
            let mut ends = range();
            ends[side] = typed.clamp(least, most);
            set(Limit::Within { min: ends[0].min(ends[1]), max: ends[0].max(ends[1]) });
        };
        view! { <NumberField label=format!("{name}, {}", ["least", "most"][side]) value=Signal::derive(move || range()[side]) on_change /> }
    };
    view! {
        <div class="limit">
            <Toggle label=format!("Lock {name}") on=locked on_toggle=move |on| set(if on { Limit::Locked } else { Limit::Free }) />
            {domain.levels().is_none().then(|| view! { <span class="field" hidden=locked>{bound(0)} "to" {bound(1)} <span class="unit">{unit}</span></span> })}
        </div>
    }
}
