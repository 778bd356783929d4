//! A table on the page, with its CSV.

use leptos::prelude::*;
use tunelab_charts::format::count;
use tunelab_charts::{Cell, Table};

use super::download::download_csv;

/// Rows are added this many at a time, so that a long table never holds up the page.
const PAGE: usize = 40;

#[component]
pub fn DataTable(
    /// Names the file, and the table for screen readers.
    name: &'static str,
    #[prop(into)] table: Signal<Table>,
    /// Makes each row's first cell a button.
    #[prop(optional, into)]
    on_pick: Option<Callback<(usize,)>>,
) -> impl IntoView {
    let (table, shown) = (Memo::new(move |_| table.get()), RwSignal::new(PAGE));
    let is_number = |cell: &Cell| matches!(cell, Cell::Number(..));
    let head = move || {
        let table = table.read();
        let numeric = |column: usize| table.rows.first().and_then(|row| row.get(column)).is_some_and(is_number);
        let heading = |(at, text): (usize, &String)| view! { <th class:number=numeric(at)>{text.clone()}</th> };
        table.columns.iter().enumerate().map(heading).collect_view()
    };
    let row = move |(row, cells): (usize, &Vec<Cell>)| {
        let cell = |(column, cell): (usize, &Cell)| {
            let content = match on_pick.filter(|_| column == 0) {
                Some(pick) => {
                    view! { <button class="link" on:click=move |_| pick.run((row,))>{cell.shown()}</button> }.into_any()
                }
                None => cell.shown().into_any(),
            };
            view! { <td class:number=is_number(cell)>{content}</td> }
        };
        view! { <tr>{cells.iter().enumerate().map(cell).collect_view()}</tr> }
    };
    let left = move || table.read().rows.len().saturating_sub(shown.get());
    view! {
        <div class="table">
            <div class="scroll" tabindex="0" role="group" aria-label=name>
                <table>
                    <thead><tr>{head}</tr></thead>
                    <tbody>{move || table.read().rows.iter().take(shown.get()).enumerate().map(row).collect_view()}</tbody>
                </table>
            </div>
            <div class="tools">
                <button class="quiet" hidden=move || left() == 0 on:click=move |_| *shown.write() += PAGE>
                    {move || format!("Show more ({} left)", count(left(), "row"))}
                </button>
                <button class="quiet" on:click=move |_| download_csv(name, &table.read())>"Save as CSV"</button>
            </div>
        </div>
    }
}
