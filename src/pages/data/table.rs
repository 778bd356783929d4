//! A table's columns: a glance at each, what it means, and what was assumed.

use std::sync::Arc;

use leptos::prelude::*;
use tunelab_charts::format::{count, number};
use tunelab_import::{ColumnPreview, Error, Field, Preview, Usage};
use tunelab_worker::files::Glance;
use wasm_bindgen_futures::spawn_local;

use super::column::{USAGES, column, columns};
use super::editor::{Editing, Offer};
use crate::bridge::call;
use crate::state::{TableFile, app};
use crate::ui::{Panel, Problem, Select, Term, glossary};
use crate::work::{Draft, Upload, work};

#[component]
pub fn TablePanel(file: Arc<TableFile>, shown: Memo<Option<Draft>>) -> impl IntoView {
    let (app, work) = (app(), work());
    let title = format!("What do the columns of {} mean?", file.handle.name);
    let file = StoredValue::new(file);
    let (preview, open) = (RwSignal::new(None::<Preview>), RwSignal::new(None));
    let read = file.get_value();
    spawn_local(async move {
        preview.try_set(call(&Glance(read.handle.clone()), &read.blob).await.ok().map(|answer| answer.0));
    });
    let problem = Memo::new(move |_| shown.read().as_ref()?.problem.clone());
    Effect::new(move || {
        if let (Some(Error::Undecided { column, .. }), Some(draft)) = (problem.get(), shown.get_untracked()) {
            open.set(draft.schema.fields.iter().position(|field| field.name == column));
        }
    });
    let row = move |index: usize| {
        // A row outlives its table for a moment.
        let field = Memo::new(move |last: Option<&Field>| {
            let shown = shown.read();
            shown.as_ref().and_then(|it| it.schema.fields.get(index)).or(last).cloned().expect("its row was counted")
        });
        let seen = Memo::new(move |_| {
            preview.read().as_ref()?.columns.iter().find(|it| it.name == field.read().name).cloned()
        });
        let offer = |it: ColumnPreview| Offer { range: it.range.map(|range| range.bounds()), levels: it.levels };
        let offer = Signal::derive(move || seen.get().map(offer).unwrap_or_default());
        let on_change = Callback::new(move |field: Field| work.edit(&|schema| schema.fields[index] = field.clone()));
        let cells = move || glance(seen.get());
        column(index, Editing { field, offer, on_change }, &USAGES, open, cells.into_any(), ViewFn::default())
    };
    let fields = Memo::new(move |_| shown.read().as_ref().map_or(0, |it| it.schema.fields.len()));
    let answer = move || {
        let used = app.table.read().as_ref().filter(|_| work.draft.read().is_none()).map(|table| table.rows);
        shown.read().as_ref().map(|draft| summary(draft, used))
    };
    let notes = move || {
        let notes = shown.read().as_ref().map(|draft| [&draft.notes[..], &draft.file.notes].concat());
        notes.into_iter().flatten().map(|note| view! { <li>{note}</li> }).collect_view()
    };
    let tools = move || {
        view! {
            {sheets(file.get_value())}
            <button hidden=move || problem.read().is_none() on:click=move |_| work.discard()>"Go back to what worked"</button>
        }
    };
    view! {
        <Panel title class="wide" tools>
            <p class="answer">
                {answer} " A planner may change " <Term means=glossary::CONFIGURATION>"configuration"</Term> ", never "
                <Term means=glossary::ENVIRONMENT>"environment"</Term> ". Click a name to edit it."
            </p>
            <Problem of=Signal::derive(move || problem.get().map(|problem| problem.to_string())) />
            {columns(fields, ["Values", "Missing", "First rows"], Callback::new(row))}
            <ul class="notes" data-testid="assumed">{notes}</ul>
        </Panel>
    }
}

/// `used` is the number of complete rows, if the table is being analysed as it stands.
fn summary(draft: &Draft, used: Option<usize>) -> String {
    let having = |usage| draft.schema.fields.iter().filter(|field| field.usage == usage).count();
    let variables = count(having(Usage::Configuration) + having(Usage::Environment), "variable");
    let (requirements, rows) = (count(having(Usage::Requirement), "requirement"), count(draft.file.rows, "row"));
    let rows = used.map_or_else(|| rows.clone(), |used| format!("{} of {rows} in use", number(used as f64)));
    format!("{variables}, {requirements}, and {rows}.")
}

fn sheets(file: Arc<TableFile>) -> Option<AnyView> {
    let work = work();
    let chosen = file.sheets.iter().position(|sheet| sheet.options.sheet == file.handle.options.sheet)?;
    let options: Vec<_> = file.sheets.iter().map(|sheet| sheet.label.clone()).collect();
    let on_choose = move |sheet: usize| work.open(vec![Upload::again(&file, file.sheets[sheet].options.clone())]);
    Some(view! { <Select label="Sheet" options chosen on_choose /> }.into_any())
}

fn glance(column: Option<ColumnPreview>) -> impl IntoView {
    let (counts, missing, first) =
        column.map(|it| (it.histogram, number(it.missing as f64), it.first.join(" · "))).unwrap_or_default();
    let tallest = counts.iter().copied().max().unwrap_or(0).max(1) as f64;
    let bar = |(at, &count): (usize, &usize)| format!("M{at} 20h.9v-{}h-.9z", (20.0 * count as f64 / tallest).ceil());
    let (bars, counted): (String, Vec<_>) = counts.iter().enumerate().map(|it| (bar(it), it.1.to_string())).unzip();
    view! {
        <svg viewBox=format!("0 0 {} 20", counts.len().max(6)) preserveAspectRatio="none" role="img" aria-label=format!("Histogram: {}", counted.join(", "))>
            <path d=bars></path>
        </svg>
        <span data-testid="missing">{missing} <span class="unseen">" missing"</span></span>
        <span class="muted">{first}</span>
    }
}
