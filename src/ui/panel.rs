//! Containers: a question with its answer, and settings that fold away.

use leptos::prelude::*;

#[component]
pub fn Panel(
    /// The reader's question.
    #[prop(into)]
    title: Signal<String>,
    #[prop(optional)] class: &'static str,
    /// Controls beside the title.
    #[prop(optional, into)]
    tools: ViewFnOnce,
    children: Children,
) -> impl IntoView {
    view! {
        <section class=format!("panel {class}")>
            <header>
                <h2>{title}</h2>
                <div class="tools">{tools.run()}</div>
            </header>
            {children()}
        </section>
    }
}

/// A button that opens its children in a popover. They exist only while it is open.
#[component]
pub fn Fold(
    #[prop(into)] label: Signal<String>,
    /// What a screen reader says, if the label is only a sign.
    #[prop(optional, into)]
    name: Option<String>,
    #[prop(optional)] class: &'static str,
    children: ChildrenFn,
) -> impl IntoView {
    thread_local!(static COUNT: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    let id = format!("fold-{}", COUNT.replace(COUNT.get() + 1));
    let (open, button) = (RwSignal::new(false), NodeRef::<leptos::html::Button>::new());
    let corner = RwSignal::new([0.0; 2]);
    let toggle = move |_: web_sys::Event| {
        let rect = button.get_untracked().map(|button| button.get_bounding_client_rect());
        corner.set(rect.map_or([0.0; 2], |rect| [rect.right(), rect.bottom()]));
        open.update(|open| *open = !*open);
    };
    view! {
        <button class=format!("quiet {class}") popovertarget=id.clone() aria-label=name node_ref=button>{label}</button>
        <div
            class="fold"
            popover="auto"
            id=id
            style=("--x", move || format!("{}px", corner.get()[0]))
            style=("--y", move || format!("{}px", corner.get()[1]))
            on:beforetoggle=toggle
        >
            {move || open.get().then(|| children())}
        </div>
    }
}

/// Says why something has no result, when there is a reason.
#[component]
pub fn Problem(#[prop(into)] of: Signal<Option<String>>) -> impl IntoView {
    move || of.get().map(|text| view! { <p class="problem" role="alert">{text}</p> })
}
