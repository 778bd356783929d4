//! How good and how quick the planners are. `cargo bench -p tunelab-engine --bench planning [-- SEED]`.
//!
//! The planners were tuned on seeds under 100.

mod brute_force;
mod optimality;
mod speed;
mod steadiness;
mod success;

use std::sync::Arc;

use tunelab_engine::job::{Inline, finish};
use tunelab_engine::knowledge::{Knowledge, learn};
use tunelab_engine::learn::{Kind, Training};
use tunelab_engine::plan::{Goal, Plan, Planner, Problem, Settings};
use tunelab_engine::random::stream;
use tunelab_engine::scenario::Scenario;

const SEED: u64 = 4021;

fn main() {
    let seed = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(SEED);
    optimality::on_averaged_models(seed);
    optimality::on_classifiers(seed);
    success::on_case_studies(seed);
    steadiness::along_a_slider(seed);
    speed::per_plan(seed);
}

fn scenario(name: &str) -> Scenario {
    name.parse().expect("a built-in scenario")
}

/// What the workbench would learn from a scenario.
fn learnt(name: &str, kind: Kind, seed: u64) -> Knowledge {
    let scenario = scenario(name);
    let observations = Arc::new(scenario.simulate(scenario.rows(), seed));
    let training = Training { kind: Some(kind), seed, ..Training::default() };
    finish(learn(&Inline, &scenario.space(), &observations, training, &[])).expect("enough rows").knowledge()
}

/// Random states that miss a target.
fn violations(knowledge: &Knowledge, count: usize, seed: u64) -> Vec<Vec<f64>> {
    let states = (0..).map(|index| knowledge.space.sample(&mut stream(seed, "cases", index)));
    let violated =
        |state: &Vec<f64>| Problem::new(knowledge, state, &Settings::default()).is_ok_and(|p| p.is_violated());
    states.filter(violated).take(count).collect()
}

fn plan(planner: Planner, goal: Goal, knowledge: &Knowledge, state: &[f64]) -> Plan {
    planner.plan(&Problem::new(knowledge, state, &Settings { goal, ..Settings::default() }).expect("a sound problem"))
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}
