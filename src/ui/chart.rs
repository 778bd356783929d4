//! A plot on a canvas: sharp at any size, alive to pointer and keyboard, with its table and files a click away.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::html::{Canvas, Div};
use leptos::prelude::*;
use leptos_use_device_pixel_ratio::use_device_pixel_ratio;
use leptos_use_element_size::use_element_size;
use leptos_use_preferences::use_preferred_dark;
use plotters_canvas::CanvasBackend;
use tunelab_charts::{Plot, SUBPIXELS, Scene, Theme, Viewport, paint};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement};

use super::chart_menu::{menu, table};
use super::tip::{hide_tip, show_tip};
use super::{Fold, later};
use crate::bridge::now;
use crate::state::app;

/// Browsers give up on a canvas with a longer side.
const LONGEST_SIDE: f64 = 16_384.0;

/// Once charts have drawn for this many milliseconds on end, the rest wait for a later turn of the main thread.
const TURN: f64 = 6.0;

/// In ems.
const TALL: f64 = 30.0;

fn css(element: &Element, property: &str) -> String {
    let style = window().get_computed_style(element).ok().flatten();
    style.and_then(|style| style.get_property_value(property).ok()).unwrap_or_default()
}

/// The colours that the page has now.
pub fn theme() -> Theme {
    let root = document().document_element().expect("a page has a root");
    Theme::new(&|property| css(&root, property))
}

pub(super) fn draw(canvas: &HtmlCanvasElement, scene: &Scene, theme: &Theme, scale: f64) {
    let Viewport { width, height, .. } = scene.viewport;
    let scale = scale.min(LONGEST_SIDE / width.max(height));
    let size = ((width * scale).round() as u32, (height * scale).round() as u32);
    // Setting the size clears and reallocates, even when it is the same.
    if (canvas.width(), canvas.height()) != size {
        canvas.set_width(size.0);
        canvas.set_height(size.1);
    }
    let Some(context) = canvas.get_context("2d").ok().flatten().map(JsCast::unchecked_into::<CanvasRenderingContext2d>)
    else {
        return;
    };
    _ = context.set_transform(SUBPIXELS.recip(), 0.0, 0.0, SUBPIXELS.recip(), 0.0, 0.0);
    CanvasBackend::with_canvas_object(canvas.clone())
        .into_iter()
        .for_each(|backend| paint(scene, theme, backend, scale));
}

/// Runs `work` unless charts have had their turn, and says whether it did.
fn in_turn(work: impl FnOnce()) -> bool {
    thread_local!(static SPENT: Cell<Option<f64>> = const { Cell::new(None) });
    let spent = SPENT.get().unwrap_or_else(|| {
        set_timeout(|| SPENT.set(None), Duration::ZERO);
        0.0
    });
    if spent < TURN {
        let began = now();
        work();
        SPENT.set(Some(spent + now() - began));
    }
    spent < TURN
}

/// Its height comes from CSS (`--height`, or the room that its panel has), and grows if its categories need more.
#[component]
pub fn Chart(
    /// Names its files and its `data-chart` attribute.
    name: &'static str,
    /// What it shows, for screen readers.
    label: &'static str,
    #[prop(into)] plot: Signal<Option<Plot>>,
    /// Called with the row of the plot's table that was clicked or entered.
    #[prop(optional, into)]
    on_pick: Option<Callback<(usize,)>>,
) -> impl IntoView {
    let app = app();
    let plot = Memo::new(move |_| plot.get().map(Arc::new));
    let (frame, canvas) = (NodeRef::<Div>::new(), NodeRef::<Canvas>::new());
    let (size, ratio, dark) = (use_element_size(frame), use_device_pixel_ratio(), use_preferred_dark());
    let colours = Memo::new(move |_| (dark.track(), theme()).1);
    let viewport = Memo::new(move |_| {
        let (width, height) = (size.width.get().floor(), size.height.get().floor());
        let em = js_sys::parse_float(&css(&*frame.get()?, "font-size"));
        (width > 0.0 && height > 0.0 && em > 0.0).then_some(Viewport { width, height, em })
    });
    let pointed = RwSignal::new(None::<usize>);
    let focus = Memo::new(move |_| app.focus.get().filter(|focus| plot.get().is_some_and(|plot| plot.shows(focus))));
    let scene = StoredValue::new(None::<Scene>);
    let retry = Trigger::new();
    // The effect's value says whether it has put the drawing off.
    Effect::new(move |put_off: Option<bool>| {
        retry.track();
        let (Some(plot), Some(room), Some(canvas)) = (plot.get(), viewport.get(), canvas.get()) else {
            scene.set_value(None);
            return false;
        };
        let (focus, pointed, colours, ratio) = (focus.get(), pointed.get(), colours.get(), ratio.get());
        let redraw = || {
            let laid_out = plot.lay_out(room, focus.as_ref(), pointed);
            draw(&canvas, &laid_out, &colours, ratio);
            scene.set_value(Some(laid_out));
        };
        // A chart that is about to grow is drawn once it has, and a tall one in a turn of its own.
        let is_growing = room.height + 2.0 < plot.least_height() * room.em;
        let wait = !is_growing && ((plot.least_height() > TALL && put_off != Some(true)) || !in_turn(redraw));
        if wait {
            set_timeout(move || retry.notify(), Duration::ZERO);
        }
        wait
    });

    // `at` is in the window's coordinates.
    let point = move |row: Option<usize>, at: [f64; 2]| {
        let Some(plot) = plot.get_untracked() else { return };
        let row = row.filter(|&row| row < plot.table.rows.len());
        pointed.maybe_update(|old| std::mem::replace(old, row) != row);
        row.map_or_else(hide_tip, |row| show_tip(plot.table.describe(row), at));
        app.point_at(row.and_then(|row| plot.subject(row)).cloned());
    };
    let hover = move |event: &MouseEvent| {
        let Some(scene) = &*scene.read_value() else { return };
        let at = [event.offset_x().into(), event.offset_y().into()];
        point(scene.row_at(at), [event.client_x().into(), event.client_y().into()]);
        scene.label_at(at).into_iter().for_each(|subject| app.point_at(Some(subject.clone())));
    };
    let pick = move || _ = on_pick.zip(pointed.get_untracked()).map(|(on_pick, row)| on_pick.run((row,)));
    let key = move |event: KeyboardEvent| {
        let Some(scene) = &*scene.read_value() else { return };
        let (row, last) = (pointed.get_untracked(), scene.spots.len().saturating_sub(1));
        let row = match event.key().as_str() {
            "ArrowRight" | "ArrowDown" => row.map_or(0, |row| last.min(row + 1)),
            "ArrowLeft" | "ArrowUp" => row.map_or(last, |row| row.saturating_sub(1)),
            "Home" => 0,
            "End" => last,
            "Enter" => return pick(),
            _ => return,
        };
        event.prevent_default();
        let origin = event_target::<Element>(&event).get_bounding_client_rect();
        let centre =
            |spot: &tunelab_charts::Rect| [origin.x() + (spot.left + spot.right) / 2.0, origin.y() + spot.bottom];
        point(Some(row), scene.spots.get(row).map(centre).unwrap_or_default());
    };

    let tabled = RwSignal::new(false);
    view! {
        <figure
            class="chart"
            data-chart=name
            style=("--least", move || format!("{}em", plot.get().map_or(0.0, |plot| plot.least_height())))
        >
            <div class="frame" node_ref=frame>
                <canvas
                    node_ref=canvas
                    role="img"
                    aria-label=format!("{label} Arrow keys read its values.")
                    tabindex="0"
                    hidden=move || plot.read().is_none() || tabled.get()
                    class:pickable=move || on_pick.is_some() && pointed.read().is_some()
                    on:pointermove=move |event| hover(&event)
                    on:click=move |event| { hover(&event); pick() }
                    on:mouseleave=move |_| point(None, [0.0; 2])
                    on:blur=move |_| point(None, [0.0; 2])
                    on:keydown=key
                ></canvas>
                {move || tabled.get().then(|| later(table(name, plot)))}
            </div>
            <Fold label="⋯" name=format!("Table and files of the {} chart", name.replace('-', " ")) class="more">
                {later(menu(name, plot, viewport, tabled))}
            </Fold>
        </figure>
    }
}
