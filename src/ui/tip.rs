//! The page's one tooltip, and the terms that explain themselves with it.

use leptos::ev;
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{Element, Event};

thread_local! {
    /// The text, and the point of the window that it belongs to.
    static TIP: ArcRwSignal<Option<(String, [f64; 2])>> = ArcRwSignal::default();
}

pub fn show_tip(text: String, at: [f64; 2]) {
    TIP.with(|tip| tip.set(Some((text, at))));
}

pub fn hide_tip() {
    TIP.with(|tip| tip.maybe_update(|tip| tip.take().is_some()));
}

#[component]
pub fn Tooltip() -> impl IntoView {
    window_event_listener(ev::scroll, |_| hide_tip());
    window_event_listener(ev::click, |event| {
        // What was clicked may have gone, and then no pointer will ever leave it.
        if !event_target::<Element>(&event).is_connected() {
            hide_tip();
        }
    });
    window_event_listener(ev::keydown, |event| _ = (event.key() == "Escape").then(hide_tip));
    let tip = RwSignal::from(TIP.with(Clone::clone));
    // A popover, because only the top layer is above other popovers.
    let (element, shown) = (NodeRef::<Div>::new(), Memo::new(move |_| tip.read().is_some()));
    Effect::new(move || _ = element.get().map(|element| element.toggle_popover_with_force(shown.get())));
    let place = |[x, y]: [f64; 2]| {
        let window = document().document_element().expect("a page has a root");
        // Sliding by its share of the window's width keeps the tip inside at either edge.
        let across = 100.0 * x / f64::from(window.client_width());
        let down = if y > f64::from(window.client_height()) * 0.6 { "-100% - 16px" } else { "18px" };
        format!("translate(calc({x}px - {across}%), calc({y}px + {down}))")
    };
    view! {
        <div
            class="tip"
            role="status"
            popover="manual"
            node_ref=element
            style:transform=move || tip.read().as_ref().map(|(_, at)| place(*at)).unwrap_or_default()
        >
            {move || tip.get().map(|(text, _)| text)}
        </div>
    }
}

/// A word that explains itself to the pointer, the finger and the keyboard.
#[component]
pub fn Term(
    /// One sentence. Those used in several places are in the glossary.
    #[prop(into)]
    means: String,
    children: Children,
) -> impl IntoView {
    let means = StoredValue::new(means);
    let explain = move |event: &Event| {
        let rect = event_target::<Element>(event).get_bounding_client_rect();
        show_tip(means.get_value(), [rect.x() + rect.width() / 2.0, rect.y() + rect.height() / 2.0]);
    };
    view! {
        <span
            class="term"
            tabindex="0"
            aria-description=means.get_value()
            on:pointerenter=move |event| explain(&event)
            on:focus=move |event| explain(&event)
            on:mouseleave=|_| hide_tip()
            on:blur=|_| hide_tip()
        >
            {children()}
        </span>
    }
}
