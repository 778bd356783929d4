//! What the Models and Explain pages are both made of.

use std::sync::Arc;

use leptos::prelude::*;
use tunelab_engine::space::SemanticSpace;
use tunelab_worker::lab::Study;

use crate::state::{App, Setup, app};
use crate::ui::{Problem, Segmented, Term};

/// A word, and one sentence on what it means.
pub type Gloss = (&'static str, &'static str);

pub const LOG_LOSS: Gloss = ("log loss", "The mean surprise, −ln p, at what really happened; lower is better.");
pub const HELD_OUT: Gloss = ("held-out", "Each row is predicted by a model that was fitted without it.");
pub const CALIBRATED: Gloss = ("calibrated", "Of the cases that are given 70%, about 70% really hold, and so on.");

pub fn texts(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

/// The space on the screen, with its roles, unless an answer is about other variables.
pub fn space_of(app: App, study: &Study) -> Option<Arc<SemanticSpace>> {
    (app.analysis.get()?.query.0.space == study.space).then(|| app.space.get())
}

/// A page of which one section exists at a time.
#[component]
pub fn Sections(
    titles: &'static [&'static str],
    chosen: Memo<usize>,
    choose: fn(&mut Setup, usize),
    show: fn(usize) -> AnyView,
    /// Controls beside the sections' names.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let app = app();
    let on_choose = move |index| app.edit(|setup| choose(setup, index));
    view! {
        <div class="sections">
            <Segmented label="Sections" options=texts(titles) chosen on_choose />
            {children.map(|children| children())}
        </div>
        {move || { let index = chosen.get(); untrack(|| show(index)) }}
    }
}

/// The sentence that answers a panel's question, or the reason that there is none.
#[component]
pub fn Answer(
    text: Signal<Option<String>>,
    /// The words to explain, in the order in which they appear.
    #[prop(optional)]
    terms: &'static [Gloss],
    #[prop(optional)] error: Signal<Option<String>>,
) -> impl IntoView {
    let text = Memo::new(move |_| text.get());
    let parts = move || {
        let text = text.get().unwrap_or_else(|| "Computing…".into());
        let (mut rest, mut parts) = (text.as_str(), vec![]);
        for &(word, means) in terms {
            if let Some((before, after)) = rest.split_once(word) {
                parts.extend([before.to_string().into_any(), view! { <Term means>{word}</Term> }.into_any()]);
                rest = after;
            }
        }
        parts.push(rest.to_string().into_any());
        parts
    };
    view! {
        <p class="answer" hidden=move || error.read().is_some()>{parts}</p>
        <Problem of=error />
    }
}
