//! The first screen: from observations, through models, to an adaptation.

mod adaptation;
mod controls;
mod forecast;
mod posterior;
mod regression;
mod settings;

use leptos::prelude::*;
use tunelab_engine::plan::Planner;
use tunelab_engine::space::{Role, SemanticSpace};
use tunelab_worker::queries::planning::Adapt;

use self::adaptation::AdaptationPanel;
use self::controls::EnvironmentPanel;
use self::forecast::ForecastPanel;
use self::posterior::{ModelsPanel, VariablesPanel};
use self::regression::RegressionPanel;
use crate::bridge::ask;
use crate::state::app;

#[component]
pub fn Workbench() -> impl IntoView {
    let app = app();
    let adaptation = ask(move || {
        let (mut situation, setup) = (app.situation()?, app.setup.read());
        situation.settings.trace = setup.planner != Planner::Direct;
        Some(Adapt { axes: axes(&situation.space, setup.axes), planner: setup.planner, situation })
    });
    let has_model = app.pick(|setup| setup.model.is_some());
    view! {
        <div class="workbench">
            <div class="analyze">
                <ModelsPanel />
                <VariablesPanel />
            </div>
            {move || has_model.get().then(|| view! { <RegressionPanel /> })}
            <div class="plan">
                <EnvironmentPanel />
                <ForecastPanel adaptation />
                <AdaptationPanel adaptation />
            </div>
        </div>
    }
}

/// The chosen axes if they can be configured, or else the first two variables that can, numbers before categories.
fn axes(space: &SemanticSpace, chosen: Option<[usize; 2]>) -> Option<[usize; 2]> {
    let mut free = space.with_role(Role::Configuration);
    free.sort_by_key(|&variable| space.variables[variable].domain.levels().is_some());
    let usual = [*free.get(1).or(free.first())?, free[0]];
    Some(chosen.filter(|axes| axes.iter().all(|axis| free.contains(axis))).unwrap_or(usual))
}
