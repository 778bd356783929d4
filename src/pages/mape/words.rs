//! The run in sentences. `truth` says whether what only the simulator knows may be told.

use tunelab_charts::format::{count, fixed, list, percent};
use tunelab_engine::mape::{Decision, History, Moment, Script, Strategy, Turn};
use tunelab_engine::space::{Role, SemanticSpace};

use crate::figures::value_text;
use crate::state::mape::Phase;

/// Each phase's input and output, before it has any.
pub const DUTIES: [[&str; 2]; 4] = [
    ["Takes the last outcome and the sensors.", "Gives an observation and the environment."],
    ["Takes the observations.", "Gives the averaged models and a prediction."],
    ["Takes a prediction that misses its target.", "Gives a better configuration."],
    ["Takes the configuration.", "Applies it, and the simulator decides what happens."],
];

pub const LEGEND: &str = "A failure is a step on which a requirement did not hold, and a violation one whose true \
    probability was under target. An adaptation is needless if the usual configuration was truly good enough. The fixed \
    model learnt from 225 observations before the run; the best model and the average start from none. The truth \
    adapts only when it must, so a strategy that adapts needlessly can fail less, at a higher cost.";

const SURE: f64 = 0.9;

/// A phase's input and output.
pub fn phase(phase: Phase, space: &SemanticSpace, turn: &Turn, truth: bool) -> [String; 2] {
    let (Turn { moment, state, point, .. }, single) = (turn, space.requirements.len() == 1);
    let subject =
        if single { format!("“{}”", space.requirements[0].name) } else { "meeting every requirement".into() };
    let values = |variables: Vec<usize>, verb: &str, point: &[f64]| {
        let named =
            |at: usize| format!("{} {verb}{}", space.variables[at].name, value_text(&space.variables[at], point[at]));
        variables.into_iter().map(named).collect::<Vec<_>>().join(", ")
    };
    match phase {
        Phase::Monitor => [
            if moment.step == 1 {
                "Nothing has happened yet.".into()
            } else {
                format!("Records how step {} ended.", fixed((moment.step - 1) as f64, 0))
            },
            match values(space.with_role(Role::Environment), "", state) {
                readings if readings.is_empty() => "There is no environment to read.".into(),
                readings => format!("Reads {readings}."),
            },
        ],
        Phase::Analyze => [
            format!("Averages the models on {}.", count(turn.observations, "observation")),
            format!(
                "With the usual configuration, the chance of {subject} is {}: {}.",
                percent(moment.forecast),
                if turn.alarmed { "a target is missed" } else { "no target is missed" }
            ),
        ],
        Phase::Plan => match (&turn.explanation, moment.decision) {
            (_, Decision::Explore) => {
                ["This step is for exploring.".into(), "Draws a configuration at random, to learn from it.".into()]
            }
            (Some(explanation), _) => ["A target is missed, so it searches.".into(), explanation.clone()],
            (None, _) => ["No target is missed.".into(), "Keeps the usual configuration.".into()],
        },
        Phase::Execute => {
            let moved: Vec<usize> = (0..point.len()).filter(|&at| point[at] != state[at]).collect();
            let applied = match moved.len() {
                0 => "Changes nothing.".into(),
                1 | 2 => format!("Sets {}, at a cost of {}.", values(moved, "to ", point), fixed(moment.cost, 2)),
                many => format!("Sets {many} variables, at a cost of {}.", fixed(moment.cost, 2)),
            };
            let failed = turn.satisfied.iter().filter(|&&held| !held).count();
            let outcome = match failed {
                _ if single => format!("{subject} {}.", if failed == 0 { "holds" } else { "fails" }),
                0 => "Every requirement holds.".into(),
                _ => format!("Failed: {failed} of {}.", count(turn.satisfied.len(), "requirement")),
            };
            [applied, if truth { format!("{outcome} The true chance was {}.", percent(moment.truth)) } else { outcome }]
        }
    }
}

pub fn knowledge(script: &Script, history: &History, _: bool) -> String {
    let models = count(1 << script.space.variables.len(), "model");
    match &history.turn {
        None => format!("at the cold start: no observations, and {models} to choose from. Press Play."),
        Some(turn) => {
            let (step, rows) = (fixed(turn.moment.step as f64, 0), count(turn.observations, "observation"));
            format!("at step {step}: {rows} in the window, and the weights of {models} for each requirement.")
        }
    }
}

pub fn recent(_: &Script, history: &History, truth: bool) -> String {
    if history.recent.is_empty() {
        return "Nothing has happened yet.".into();
    }
    let times =
        |which: fn(&Moment) -> bool| count(history.recent.iter().filter(|moment| which(moment)).count(), "time");
    let (adapted, failed) = (times(|moment| moment.decision == Decision::Adapt), times(|moment| moment.failed));
    let gaps = history.recent.iter().map(|moment| (moment.predicted - moment.truth).abs());
    let gap = fixed(100.0 * gaps.sum::<f64>() / history.recent.len() as f64, 0);
    let error = if truth { format!(", and was {gap} points from the truth on average") } else { String::new() };
    format!("In the last {} it adapted {adapted} and failed {failed}{error}.", count(history.recent.len(), "step"))
}

pub fn learnt(script: &Script, history: &History, requirement: usize) -> String {
    let shares = history.now.inclusion.get(requirement).into_iter().flatten().zip(&script.space.variables);
    let sure: Vec<&str> =
        shares.filter(|(share, _)| **share > SURE).map(|(_, variable)| variable.name.as_str()).collect();
    let names = if sure.is_empty() { "none yet".into() } else { list(&sure) };
    format!("The variables that it is over {} sure matter: {names}.", percent(SURE))
}

pub fn race(_: &Script, history: &History, _: bool) -> String {
    let failed = |strategy: Strategy| fixed(history.now.tallies[strategy as usize].failures as f64, 0);
    format!(
        "All meet the same environment and the same luck. In {}, the average has failed on {}, the best single model on \
         {}, the fixed model on {}, and no adaptation on {}.",
        count(history.now.step, "step"),
        failed(Strategy::Average),
        failed(Strategy::Best),
        failed(Strategy::Fixed),
        failed(Strategy::Never),
    )
}
