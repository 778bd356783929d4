//! The rescue robot among smoke and obstacles. The drawing is fixed, and the style sheet moves it by these properties.

use leptos::prelude::*;

use super::Run;
use crate::state::mape::Phase;

#[component]
pub(super) fn Scene(run: Run) -> impl IntoView {
    let executed = move || run.phase() == Some(Phase::Execute);
    // The position in its range of one of the robot's variables, which are in the order of the paper's Table 1.
    let position = move |variable: usize| {
        move || {
            let answer = run.race.get()?;
            let (script, start) = (&answer.query.script, answer.query.script.usual());
            let point = answer.turn.as_ref().map_or(&start, |turn| if executed() { &turn.point } else { &turn.state });
            Some(format!("{:.3}", script.space.variables.get(variable)?.domain.position(point[variable])))
        }
    };
    let mood = move || {
        let moment = run.race.get()?.turn.as_ref().filter(|_| executed())?.moment;
        Some(format!(
            "{} {}",
            ["stay", "adapt", "explore"][moment.decision as usize],
            if moment.failed { "failed" } else { "safe" }
        ))
    };
    view! {
        <div
            class="scene"
            role="img"
            aria-label="The robot and the next obstacle. The phases below say the same in words."
            data-mood=mood
            style=("--speed", position(1))
            style=("--quality", position(3))
            style=("--light", position(4))
            style=("--smoke", position(5))
            style=("--size", position(6))
            style=("--distance", position(7))
            style=("--firm", position(8))
            inner_html=include_str!("scene.svg")
        ></div>
    }
}
