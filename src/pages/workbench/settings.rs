//! What the person planning wants: goal, targets, weights and costs.

use leptos::prelude::*;
use tunelab_engine::plan::{Goal, Weights};
use tunelab_engine::space::{Domain, Role};

use crate::state::app;
use crate::ui::{Select, Slider, Term, glossary};

const SHARE: Domain = Domain::Continuous { min: 0.0, max: 1.0 };

#[component]
pub fn PlanSettings() -> impl IntoView {
    let app = app();
    let space = app.space.get_untracked();
    let target = |(index, name): (usize, String)| {
        let value = Signal::derive(move || app.space.get().requirements.get(index).map_or(0.0, |it| 100.0 * it.target));
        let (label, domain) = (name.clone(), Domain::Integer { min: 1.0, max: 99.0 });
        view! { <Slider label domain unit="%" value on_input=move |target: f64| app.set_target(&name, target / 100.0) /> }
    };
    let cost = |index: usize| {
        let name = space.variables[index].name.clone();
        let value = Signal::derive(move || app.space.get().variables.get(index).map_or(0.0, |variable| variable.cost));
        view! { <Slider label=name.clone() domain=SHARE value on_input=move |cost| app.set_cost(&name, cost) /> }
    };
    let weight = move |label: &'static str, means, domain, part: fn(&mut Weights) -> &mut f64| {
        let value = Signal::derive(move || *part(&mut app.setup.read().planning.weights.clone()));
        let on_input = move |weight| app.edit(|setup| *part(&mut setup.planning.weights) = weight);
        view! { <Slider label means domain value on_input /> }
    };
    let penalty = Domain::Integer { min: 1.0, max: 100.0 };
    view! {
        <div class="settings">
            <Select
                label="Goal"
                options=Goal::ALL.map(|goal| goal.title().to_string()).to_vec()
                chosen=app.pick(|setup| setup.planning.goal as usize)
                on_choose=move |index: usize| app.edit(|setup| setup.planning.goal = Goal::ALL[index])
            />
            <h3><Term means=glossary::TARGET>"Targets"</Term></h3>
            {space.requirements.iter().map(|it| it.name.clone()).enumerate().map(target).collect_view()}
            <h3>"Weights"</h3>
            {weight("risk, w₁", "How much the chance of failure counts in a balanced plan.", SHARE, |it| &mut it.probability)}
            {weight("cost, w₂", "How much the cost of the change counts in a balanced plan.", SHARE, |it| &mut it.cost)}
            {weight("penalty, λ", "What the risk is multiplied by while a target is missed.", penalty, |it| &mut it.penalty)}
            <h3><Term means="What it costs to move a variable across its whole range.">"Costs"</Term></h3>
            {space.with_role(Role::Configuration).into_iter().map(cost).collect_view()}
        </div>
    }
}
