//! Which experiment to run, and how large.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::learn::Kind;
use crate::random::stream;
use crate::scenario::{CaseStudy, Strictness};

pub const FEWEST_ROWS: usize = 20;
pub const MOST_ROWS: usize = 3200;
pub const MOST_REPETITIONS: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Experiment {
    #[default]
    Accuracy,
    Adaptation,
    Cost,
    Planners,
    Preparation,
    Loop,
}

impl Experiment {
    pub const ALL: [Self; 6] =
        [Self::Accuracy, Self::Adaptation, Self::Cost, Self::Planners, Self::Preparation, Self::Loop];

    pub fn name(self) -> &'static str {
        ["accuracy", "adaptation", "cost", "planners", "preparation", "loop"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Size {
    Quick,
    #[default]
    Default,
    Full,
}

impl Size {
    pub const ALL: [Self; 3] = [Self::Quick, Self::Default, Self::Full];
}

/// Links store it, so a number out of range counts as the nearest one in range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Design {
    pub experiment: Experiment,
    pub size: Size,
    pub seed: u64,
    /// Overrides the size's number.
    pub repetitions: Option<usize>,
    /// The observations that `accuracy` and `adaptation` learn from.
    pub rows: usize,
    /// The set-up of `planners` and `preparation`. Without one, a full run takes several and a smaller one the usual.
    pub study: Option<CaseStudy>,
    /// What `planners` plans with.
    pub predictor: Kind,
}

impl Default for Design {
    fn default() -> Self {
        let (experiment, size) = Default::default();
        Self { experiment, size, seed: 1, repetitions: None, rows: 450, study: None, predictor: Kind::Average }
    }
}

impl Design {
    /// The quick, the default or the full one.
    pub(super) fn sized<T: Copy>(&self, choices: [T; 3]) -> T {
        choices[self.size as usize]
    }

    pub(super) fn repetitions(&self, by_size: [usize; 3]) -> usize {
        self.repetitions.unwrap_or(self.sized(by_size)).clamp(1, MOST_REPETITIONS)
    }

    pub(super) fn rows(&self) -> usize {
        self.rows.clamp(FEWEST_ROWS, MOST_ROWS)
    }

    /// The set-ups to run: in full, all that are `wanted`.
    pub(super) fn studies(&self, wanted: fn(&CaseStudy) -> bool) -> Vec<CaseStudy> {
        match self.study {
            None if self.size == Size::Full => CaseStudy::all().filter(wanted).collect(),
            study => vec![study.unwrap_or(CaseStudy { strictness: Strictness::Medium, ..CaseStudy::default() })],
        }
    }

    pub(super) fn seed_of(&self, purpose: &str, repetition: usize) -> u64 {
        stream(self.seed, purpose, repetition as u64).random()
    }
}
