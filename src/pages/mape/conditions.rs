//! The user's hand in the run: holding the environment, disturbing the truth, and how the learners learn.

use leptos::prelude::*;
use tunelab_engine::mape::{Conditions, Disturbance, FEWEST_REMEMBERED, MOST_REMEMBERED};
use tunelab_engine::space::{Domain, Role};

use super::Run;
use crate::ui::{Panel, Select, Slider, VariableControl};

const WINDOW: &str =
    "Only this many of the latest observations are learnt from, so that old evidence can be forgotten.";
const EXPLORATION: &str =
    "The share of steps that try a random configuration. Without it the loop sees only the results of its own choices.";

#[component]
pub(super) fn ConditionsPanel(run: Run) -> impl IntoView {
    let app = run.app;
    let coming = Memo::new(move |_| Conditions { from: 0, ..run.choices.read().coming() });
    let change = move |change: &dyn Fn(&mut Conditions)| run.edit(&|choices| choices.change(change));
    let control = move |index: usize| {
        let variable = app.space.get().variables[index].clone();
        let name = StoredValue::new(variable.name.clone());
        let held = move || coming.read().held.get(&*name.read_value()).copied();
        let drifting = move || {
            let answer = run.race.get()?;
            answer.turn.as_ref().map_or(&answer.query.script.usual(), |turn| &turn.state).get(index).copied()
        };
        let value = Memo::new(move |_| held().or_else(drifting).unwrap_or_default());
        let hold = move |value: f64| change(&|conditions| _ = conditions.held.insert(name.get_value(), value));
        let toggle = move |event| match event_target_checked(&event) {
            true => hold(value.get()),
            false => change(&|conditions| _ = conditions.held.remove(&name.get_value())),
        };
        let label = format!("Hold {}", variable.name);
        view! {
            <VariableControl index variable value on_input=hold>
                <input type="checkbox" title=label.clone() aria-label=label prop:checked=move || held().is_some() on:change=toggle />
            </VariableControl>
        }
    };
    let scenario = app.pick(|setup| setup.scenario().cloned());
    let disturbances = Memo::new(move |_| {
        let mut all = vec![Disturbance { title: "None".into(), harm: Default::default() }];
        all.extend(scenario.get().filter(|it| it.validate().is_ok()).iter().flat_map(Disturbance::all));
        // A link or a lesson may bring one of its own.
        let harm = coming.get().harm;
        if all.iter().all(|known| known.harm != harm) {
            all.push(Disturbance { title: "From the link".into(), harm });
        }
        all
    });
    let disturb = move |index: usize| {
        let harm = disturbances.read()[index].harm.clone();
        change(&|conditions| conditions.harm.clone_from(&harm));
    };
    view! {
        <Panel title="What if the world changes?" class="conditions">
            <p class="answer">"The environment drifts. Move a variable to hold it, and untick it to let go. Changes count from the next step."</p>
            <div>{move || app.space.get().with_role(Role::Environment).into_iter().map(control).collect_view()}</div>
            <Select
                label="Disturbance"
                options=Signal::derive(move || disturbances.get().into_iter().map(|it| it.title).collect::<Vec<_>>())
                chosen=Memo::new(move |_| disturbances.read().iter().position(|it| it.harm == coming.read().harm).unwrap_or(0))
                on_choose=disturb
            />
            <Slider
                label="Window"
                means=WINDOW
                unit="steps"
                domain=Domain::Integer { min: FEWEST_REMEMBERED as f64, max: MOST_REMEMBERED as f64 }
                value=Signal::derive(move || coming.read().window.clamp(FEWEST_REMEMBERED, MOST_REMEMBERED) as f64)
                on_input=move |window: f64| change(&|conditions| conditions.window = window as usize)
            />
            <Slider
                label="Exploration"
                means=EXPLORATION
                unit="%"
                domain=Domain::Integer { min: 0.0, max: 100.0 }
                value=Signal::derive(move || 100.0 * coming.read().exploration.clamp(0.0, 1.0))
                on_input=move |share: f64| change(&|conditions| conditions.exploration = share / 100.0)
            />
        </Panel>
    }
}
