//! The planner's answer: in words, on the controls, and on a map.

use leptos::prelude::*;
use tunelab_charts::format::fixed;
use tunelab_engine::plan::{Planner, Trace};
use tunelab_engine::space::Role;
use tunelab_worker::queries::planning::{Adapt, Response};

use super::controls::Controls;
use super::settings::PlanSettings;
use crate::bridge::Asked;
use crate::figures;
use crate::state::app;
use crate::ui::{Chart, Fold, Panel, Problem, Select, Term, glossary};

#[component]
pub fn AdaptationPanel(adaptation: Asked<Adapt>) -> impl IntoView {
    let app = app();
    let planned = Memo::new(move |_| Some(adaptation.get()?.plan()?.point.clone()));
    let sentence = move || {
        adaptation.get().map(|answer| match &answer.response {
            Response::Stay => "Nothing: every target is met as things stand.".into(),
            Response::Move { plan, .. } => plan.explanation.clone(),
            Response::Unable(error) => format!("For now {error}."),
        })
    };
    let figure = move |read: fn(&tunelab_engine::plan::Plan) -> f64| {
        move || adaptation.get().and_then(|answer| answer.plan().map(|plan| fixed(read(plan), 2))).unwrap_or("–".into())
    };
    let plot = move || {
        let answer = adaptation.get()?;
        let (Adapt { situation, axes, .. }, plan) = (&*answer.query, answer.plan());
        let (to, trace) = (plan.map(|plan| &*plan.point), plan.map_or(&Trace::None, |plan| &plan.trace));
        Some(figures::map(&situation.space, (*axes)?, answer.map.as_ref()?, &situation.state, to, trace))
    };
    let tools = move || {
        view! {
            <Select
                label="Planner"
                bare=true
                options=Planner::ALL.map(|planner| planner.title().to_string()).to_vec()
                chosen=app.pick(|setup| Planner::ALL.iter().position(|&planner| planner == setup.planner).unwrap_or(0))
                on_choose=move |index: usize| app.edit(|setup| setup.planner = Planner::ALL[index])
            />
            <Fold label="Settings"><PlanSettings /></Fold>
        }
    };
    let apply = move |_| planned.get().into_iter().for_each(|point| app.adopt(&point));
    view! {
        <Panel title="What should change?" class="adaptation" tools>
            <p class="answer" data-testid="adaptation">{sentence}</p>
            <Problem of=Signal::derive(move || adaptation.error()) />
            <div class="pair">
                <div class="moves">
                    <div class="controls" data-testid="configuration"><Controls role=Role::Configuration planned /></div>
                    <div class="tools">
                        <button class="primary" disabled=move || planned.read().is_none() on:click=apply>"Apply"</button>
                        <span><Term means=glossary::COST>"cost"</Term> " " <b>{figure(|plan| plan.cost)}</b></span>
                        <span><Term means=glossary::SCORE>"score"</Term> " " <b>{figure(|plan| plan.score)}</b></span>
                    </div>
                </div>
                <Chart name="map" label="The predicted probability over two variables, and the move." plot=Signal::derive(plot) />
            </div>
        </Panel>
    }
}
