//! Choices that several pages share.

use leptos::prelude::*;
use tunelab_engine::learn::Kind;

use super::Select;
use crate::state::app;

/// Chooses the requirement that the charts are about, when there are several.
#[component]
pub fn RequirementPicker() -> impl IntoView {
    let app = app();
    let options = Memo::new(move |_| app.space.get().requirements.iter().map(|it| it.name.clone()).collect::<Vec<_>>());
    let on_choose = move |requirement| app.edit(|setup| setup.requirement = requirement);
    move || {
        (options.read().len() > 1)
            .then(|| view! { <Select label="Requirement" options chosen=app.requirement on_choose /> })
    }
}

#[component]
pub fn PredictorPicker() -> impl IntoView {
    let app = app();
    let chosen = app.pick(|setup| setup.predictor);
    let options = Memo::new(move |_| {
        let suited = app.predictor().filter(|_| chosen.read().is_none());
        let automatic = suited.map_or("Automatic".into(), |kind| format!("Auto: {}", kind.title()));
        [automatic].into_iter().chain(Kind::ALL.map(|kind| kind.title().into())).collect::<Vec<_>>()
    });
    let index = move || Kind::ALL.iter().position(|&kind| Some(kind) == chosen.get()).map_or(0, |index| index + 1);
    let on_choose =
        move |index: usize| app.edit(|setup| setup.predictor = index.checked_sub(1).map(|index| Kind::ALL[index]));
    view! { <Select label="Predictor" bare=true options chosen=Signal::derive(index) on_choose /> }
}
