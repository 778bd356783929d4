//! What is behind a chart: its table and its files.

use std::sync::Arc;

use leptos::prelude::*;
use tunelab_charts::{Plot, Scene, Viewport, svg};
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::Closure;
use wasm_split_helpers::wasm_split;
use web_sys::HtmlCanvasElement;

use super::chart::draw;
use super::download::download_csv;
use super::{DataTable, Later, download, theme};

const PNG_SCALE: f64 = 3.0;

#[wasm_split(later, fallible)]
pub fn table(name: &'static str, plot: Memo<Option<Arc<Plot>>>) -> Later {
    let table = move || plot.get().map(|plot| plot.table.clone()).unwrap_or_default();
    Ok(ViewFn::from(move || view! { <DataTable name table=Signal::derive(table) /> }))
}

#[wasm_split(later, fallible)]
pub fn menu(
    name: &'static str,
    plot: Memo<Option<Arc<Plot>>>,
    viewport: Memo<Option<Viewport>>,
    tabled: RwSignal<bool>,
) -> Later {
    let save = move |write: fn(&'static str, &Scene)| {
        let plain = plot.get().zip(viewport.get()).map(|(plot, viewport)| plot.lay_out(viewport, None, None));
        plain.inspect(|scene| write(name, scene));
    };
    Ok(ViewFn::from(move || {
        view! {
            <div class="menu">
                <button on:click=move |_| tabled.update(|tabled| *tabled = !*tabled)>
                    {move || if tabled.get() { "Show the chart" } else { "Show the table" }}
                </button>
                <button on:click=move |_| save(download_svg)>"Save as SVG"</button>
                <button on:click=move |_| save(download_png)>"Save as PNG"</button>
                <button on:click=move |_| plot.get().iter().for_each(|plot| download_csv(name, &plot.table))>"Save as CSV"</button>
            </div>
        }
    }))
}

fn download_svg(name: &'static str, scene: &Scene) {
    download(&format!("{name}.svg"), &svg(scene, &theme()).into());
}

fn download_png(name: &'static str, scene: &Scene) {
    let canvas: HtmlCanvasElement = document().create_element("canvas").expect("a valid name").unchecked_into();
    draw(&canvas, scene, &theme(), PNG_SCALE);
    _ = canvas.to_blob(Closure::once_into_js(move |blob| download(&format!("{name}.png"), &blob)).unchecked_ref());
}
