//! Where the reader is in a lesson, and what a lesson's setup asks of the worker.

use serde::{Deserialize, Serialize};
use tunelab_engine::plan;
use tunelab_worker::queries::planning::Situation;

use super::{Setup, study};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    /// The lesson's file, in the folder `lessons`.
    pub file: String,
    /// Counted from 1.
    pub step: usize,
}

/// What the workbench would plan from, whether or not this scenario's setup is on the screen.
pub fn situation(setup: &Setup) -> Option<Situation> {
    let space = study::space(setup, None)?;
    let course = study::course(study::study(setup, None, &space)?, setup.predictor);
    let state = study::state(setup, &space, &setup.scenario()?.start());
    let settings = plan::Settings { seed: setup.seed.into(), ..setup.planning.clone() };
    Some(Situation { course, space, state, settings })
}
