//! Views that the first screen does not need, and that the first download therefore does not hold.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;
use wasm_split_helpers::SplitLoaderError;

/// What a function marked `#[wasm_split(later, fallible)]` returns.
pub type Later = Result<ViewFn, SplitLoaderError>;

pub const OFFLINE: &str = "This part could not be downloaded. Check the connection, and reload the page.";

/// Shows a view once its code has come.
pub fn later(view: impl Future<Output = Later> + 'static) -> AnyView {
    fn show(view: futures::future::LocalBoxFuture<'static, Later>) -> AnyView {
        let loaded = RwSignal::new(None::<ViewFn>);
        let offline = |_| ViewFn::from(|| view! { <p class="problem" role="alert">{OFFLINE}</p> });
        spawn_local(async move { _ = loaded.try_set(Some(view.await.unwrap_or_else(offline))) });
        (move || loaded.get().map(|view| untrack(|| view.run()))).into_any()
    }
    show(Box::pin(view))
}
