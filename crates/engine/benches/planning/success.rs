//! What truly happens after each planner's plans, on the case studies.

use tunelab_engine::knowledge::Knowledge;
use tunelab_engine::learn::Kind;
use tunelab_engine::plan::{Goal, Planner};

use crate::{learnt, plan, scenario, verdict, violations};

const CASES: usize = 60;

/// Means over the cases.
#[derive(Default)]
struct Outcome {
    predicted: f64,
    success: f64,
    score: f64,
}

pub fn on_case_studies(seed: u64) {
    println!("\nTrue success (predicted success) and score on `average`, over {CASES} violations");
    for system in ["robot", "uav", "driving"] {
        let mut knowledge = learnt(&format!("{system}-medium"), Kind::Average, seed);
        for name in [format!("{system}-medium"), format!("{system}-doubled-medium")] {
            knowledge.space = scenario(&name).space();
            let truth =
                Knowledge::new(knowledge.space.clone(), knowledge.observations.clone(), scenario(&name).truth());
            println!("  {name}");
            compare(&knowledge, &truth, &violations(&truth, CASES, seed));
        }
    }
}

fn compare(knowledge: &Knowledge, truth: &Knowledge, states: &[Vec<f64>]) {
    let run = |label: &str, planner, goal, knowledge| {
        let mut mean = Outcome::default();
        for plan in states.iter().map(|state| plan(planner, goal, knowledge, state)) {
            mean.success += truth.predictors.iter().map(|p| p.probability(&plan.point)).product::<f64>() / CASES as f64;
            mean.predicted += plan.probability() / CASES as f64;
            mean.score += plan.score / CASES as f64;
        }
        println!("    {label:26} {:.3} ({:.3})  {:.3}", mean.success, mean.predicted, mean.score);
        mean
    };
    let oracle = run("safest, knowing the truth", Planner::Direct, Goal::Safest, truth);
    let [safest, preferred] =
        [Goal::Safest, Goal::Preferred].map(|goal| run(&format!("direct, {goal}"), Planner::Direct, goal, knowledge));
    let rivals = Planner::ALL[1..].iter().map(|&planner| run(planner.name(), planner, Goal::Preferred, knowledge));
    let beats = |rival: &Outcome, ours: &Outcome| rival.success > ours.success && rival.score > ours.score;
    let betters = rivals.filter(|rival| beats(rival, &safest) || beats(rival, &preferred)).count();
    let share = safest.success / oracle.success;
    let [safest_error, preferred_error] = [safest, preferred].map(|ours| (ours.predicted - ours.success).abs());
    println!("    planners that beat direct on both: {betters}, {}", verdict(betters == 0));
    println!("    safest against the truth's: {:.1}% (target 90%), {}", 100.0 * share, verdict(share >= 0.9));
    println!(
        "    error of predicted success: safest {safest_error:.3}, preferred {preferred_error:.3} (target 0.08), {}",
        verdict(safest_error.max(preferred_error) <= 0.08)
    );
}
