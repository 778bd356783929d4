//! The Share popover: a link, a project, and exports.

use leptos::prelude::*;
use tunelab_worker::files::Format;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use wasm_split_helpers::wasm_split;
use web_sys::{FocusEvent, HtmlInputElement};

use super::class::{Hiding, QrCode, for_class};
use super::open::FilePicker;
use crate::state::{Origin, app};
use crate::ui::{Fold, Later, Problem, Toggle};
use crate::work::{link, work};

#[wasm_split(later, fallible)]
pub fn share() -> Later {
    Ok(Share.into())
}

#[component]
fn Share() -> impl IntoView {
    let work = work();
    let export =
        move |label: &'static str, format| view! { <button on:click=move |_| work.export(format)>{label}</button> };
    view! {
        <div class="settings share">
            <Link />
            <h3>"Project"</h3>
            <p class="muted">"One file with every setting, and the table if you are using one."</p>
            <div class="tools">
                <button on:click=move |_| work.save_project()>"Save project"</button>
                <FilePicker label="Open project" />
            </div>
            <h3>"Export"</h3>
            <p class="muted">"The R script repeats the default analysis on the saved observations."</p>
            <div class="tools">
                <button on:click=move |_| work.save_report()>"Report"</button>
                {export("Observations", Format::Observations)}
                {export("R script", Format::Script)}
                {export("Space file", Format::Space)}
            </div>
        </div>
    }
}

#[component]
fn Link() -> impl IntoView {
    let (app, work) = (app(), work());
    let is_table = app.pick(|setup| setup.origin == Origin::Table);
    let (with_data, copied) = (RwSignal::new(false), RwSignal::new(false));
    // Empty while a link with data is being written.
    let (address, problem) = (RwSignal::new(String::new()), RwSignal::new(None));
    Effect::new(move || {
        copied.set(false);
        problem.set(None);
        let setup = for_class(app.setup.get());
        if !(with_data.get() && is_table.get()) {
            return address.set(link(&setup));
        }
        address.set(String::new());
        let written = work.link_with_data(&setup);
        spawn_local(async move {
            match (written.await, with_data.try_get_untracked()) {
                (Ok(text), Some(true)) => address.set(text),
                (Err(failure), Some(true)) => problem.set(failure.message()),
                _ => {}
            }
        });
    });
    let copy = move |_| {
        // Only secure origins have a clipboard.
        let writing =
            window().is_secure_context().then(|| window().navigator().clipboard().write_text(&address.read()));
        spawn_local(async move {
            if let Some(writing) = writing
                && JsFuture::from(writing).await.is_ok()
            {
                copied.try_set(true);
            } else {
                problem.try_set(Some("The browser does not allow copying. Select the link and copy it.".into()));
            }
        });
    };
    let select = |event: FocusEvent| event_target::<HtmlInputElement>(&event).select();
    let meaning = move || match (is_table.get(), with_data.get()) {
        (false, _) => "It opens this screen, with every setting.",
        (true, false) => "It carries nothing of your table, so it opens on the rescue robot.",
        (true, true) => "Anyone who has it can read your whole table.",
    };
    view! {
        <h3>"Link"</h3>
        <p class="muted">{meaning}</p>
        <div class="field">
            <input type="text" readonly aria-label="Link" prop:value=address on:focus=select />
            <button class="primary" disabled=move || address.read().is_empty() on:click=copy>
                {move || if copied.get() { "Copied" } else { "Copy link" }}
            </button>
            <Fold label="QR code" class="qr"><QrCode address /></Fold>
        </div>
        {move || is_table.get().then(|| view! { <Toggle label="Include my table" on=with_data on_toggle=move |on| with_data.set(on) /> })}
        <Problem of=problem />
        <Hiding />
    }
}
