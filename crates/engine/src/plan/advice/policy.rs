//! The plan across one environment variable's whole range.

use serde::{Deserialize, Serialize};

use crate::plan::{Plan, Planner, Problem};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PolicyStep {
    pub value: f64,
    /// Whether the present configuration misses a target there.
    pub violated: bool,
    pub plan: Plan,
}

/// The direct plan from the present configuration at up to `steps` values of a number, or at every level of a category.
pub fn policy(problem: &Problem, variable: usize, steps: usize) -> Vec<PolicyStep> {
    let step = |value| {
        let mut state = problem.state.clone();
        state[variable] = value;
        let there = Problem::new(problem.knowledge, &state, &problem.settings).ok()?;
        Some(PolicyStep { value, violated: there.is_violated(), plan: Planner::Direct.plan(&there) })
    };
    problem.space().variables[variable].domain.grid(steps.max(2)).into_iter().filter_map(step).collect()
}
