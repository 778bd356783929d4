//! The sentence that answers a panel's question, or the reason that there is none.

use leptos::prelude::*;

use super::glossary::Gloss;
use super::{Problem, Term};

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
