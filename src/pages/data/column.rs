//! One row for each column of a table or variable of a scenario, which opens into its editor.

use leptos::prelude::*;
use tunelab_charts::format::{number, percent};
use tunelab_import::{Field, Satisfied, Usage};

use super::editor::{Editing, editor};
use crate::figures::with_unit;
use crate::ui::Select;

/// Rows are added this many to a frame, so that a wide table never holds up the page.
const BATCH: usize = 12;

pub const USAGES: [(Usage, &str); 4] = [
    (Usage::Configuration, "configuration"),
    (Usage::Environment, "environment"),
    (Usage::Requirement, "requirement"),
    (Usage::Ignored, "ignored"),
];

/// The rows, under the headings of their last cells.
pub fn columns(count: Memo<usize>, headings: [&'static str; 3], row: Callback<usize, AnyView>) -> AnyView {
    let most = RwSignal::new(BATCH);
    Effect::new(move || {
        if most.get() < count.get() {
            request_animation_frame(move || _ = most.try_update(|most| *most += BATCH));
        }
    });
    let headings = ["Name", "Role", "Meaning"].into_iter().chain(headings).map(|text| view! { <span>{text}</span> });
    let rows = move || 0..count.get().min(most.get());
    view! {
        <div class="column head" aria-hidden="true">{headings.collect_view()}</div>
        <For each=rows key=|index| *index children=move |index| untrack(|| row.run(index)) />
    }
    .into_any()
}

/// `open` is the row whose editor shows. `cells` are the row's last three, and `more` ends its editor.
pub fn column(
    index: usize,
    editing: Editing,
    usages: &'static [(Usage, &'static str)],
    open: RwSignal<Option<usize>>,
    cells: AnyView,
    more: ViewFn,
) -> AnyView {
    let field = editing.field;
    let is_open = Memo::new(move |_| open.get() == Some(index));
    let usage = Signal::derive(move || usages.iter().position(|it| it.0 == field.read().usage).unwrap_or(0));
    let choose = move |chosen: usize| {
        editing.change(&|field| field.usage = usages[chosen].0);
        if usages[chosen].0 == Usage::Requirement {
            open.set(Some(index));
        }
    };
    let name = move || field.read().name.clone();
    view! {
        <div class=move || format!("column {}", usages[usage.get()].1) role="group" aria-label=name>
            <button class="quiet name" aria-expanded=move || is_open.get().to_string() on:click=move |_| open.set((!is_open.get()).then_some(index))>
                {name}
            </button>
            <Select label="Role" bare=true options={usages.iter().map(|it| it.1.to_string()).collect::<Vec<_>>()} chosen=usage on_choose=choose />
            <span>{move || meaning(&field.read())}</span>
            {cells}
            {move || is_open.get().then(|| view! { <div class="editor">{untrack(|| editor(editing))} {more.run()}</div> })}
        </div>
    }
    .into_any()
}

fn meaning(field: &Field) -> String {
    let (min, max) = field.domain.bounds();
    match (field.usage, field.domain.levels()) {
        (Usage::Ignored, _) => String::new(),
        (Usage::Requirement, _) if field.satisfied == Satisfied::Values(vec![]) => "not yet said".into(),
        (Usage::Requirement, _) => format!("satisfied when {}, target {}", field.satisfied, percent(field.target)),
        (_, Some(levels)) => levels.join(", "),
        (_, None) => {
            let whole = if field.domain.is_discrete() { ", whole" } else { "" };
            format!("{} to {}{whole}", number(min), with_unit(&number(max), &field.unit))
        }
    }
}
