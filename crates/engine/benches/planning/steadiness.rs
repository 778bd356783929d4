//! How much a plan moves while an environment slider is dragged from end to end.

use tunelab_engine::learn::Kind;
use tunelab_engine::plan::{Goal, Planner};

use crate::{learnt, plan, scenario};

const STEPS: usize = 101;
/// A change of the plan between two steps, summed over the variables in shares of their ranges, that reads as a jump.
const JUMP: f64 = 0.1;

pub fn along_a_slider(seed: u64) {
    println!("\nOver {STEPS} steps of obstacle size: the plan's whole travel in ranges, and its jumps");
    for (name, kind) in [("rescue-robot", Kind::Bma), ("robot", Kind::Average)] {
        let knowledge = learnt(name, kind, seed);
        let (variables, mut state) = (&knowledge.space.variables, scenario(name).start());
        let slider =
            variables.iter().position(|variable| variable.name == "obstacle size").expect("both robots have it");
        for (planner, goal) in
            Goal::ALL.into_iter().flat_map(|goal| [(Planner::Direct, goal), (Planner::Genetic, goal)])
        {
            let point_at = |value| {
                let opening = std::mem::replace(&mut state[slider], value);
                let mut point = plan(planner, goal, &knowledge, &state).point;
                (state[slider], point[slider]) = (opening, opening);
                point
            };
            let points: Vec<_> = variables[slider].domain.grid(STEPS).into_iter().map(point_at).collect();
            let moved = |pair: &[Vec<f64>]| -> f64 {
                variables.iter().enumerate().map(|(at, one)| one.domain.distance(pair[0][at], pair[1][at])).sum()
            };
            let travel: f64 = points.windows(2).map(moved).sum();
            let jumps = points.windows(2).filter(|pair| moved(pair) > JUMP).count();
            println!("  {name:14} {kind:9} {planner:9} {goal:10} {travel:6.2} {jumps:3}");
        }
    }
}
