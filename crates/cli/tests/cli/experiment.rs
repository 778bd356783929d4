//! `tunelab experiment`.

use crate::{command, output, refusal, tunelab};

#[test]
fn an_experiment_writes_csv_and_notes_the_published_figures() {
    let run = tunelab(&["experiment", "cost", "--quick"]);
    let lines: Vec<_> = run.stdout.lines().collect();
    assert!(lines[0].starts_with("search,variables,observations,time_seconds,time_seconds_lower,"), "{}", lines[0]);
    assert_eq!(lines.len(), 1 + 2 * 3 * 2);
    assert!(lines[1].split(',').nth(3).unwrap().parse::<f64>().unwrap() > 0.0);
    assert!(run.stderr.contains("Published: 147.6 s"), "{}", run.stderr);
}

#[test]
fn the_seed_decides_the_result_and_the_threads_do_not() {
    let args = ["experiment", "accuracy", "--quick", "--seed", "3"];
    let alone = command(&args).env("RAYON_NUM_THREADS", "1").output().unwrap().stdout;
    assert_eq!(output(&args).as_bytes(), alone);
    assert_ne!(output(&args[..3]).as_bytes(), alone);
}

#[test]
fn options_that_do_not_apply_are_refused() {
    assert!(refusal(&["experiment", "loop", "--rows", "50"]).contains("takes no --rows"));
    assert!(refusal(&["experiment", "planners", "--scenario", "rescue-robot"]).contains("robot, uav or driving"));
    assert!(refusal(&["experiment", "speed"]).contains("invalid value"));
}
