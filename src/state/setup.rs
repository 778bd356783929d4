//! Everything that the user has chosen. Links, projects and lessons store it as JSON, so its field names are a format:
//! add fields with defaults, and rename none.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tunelab_engine::bma;
use tunelab_engine::learn::Kind;
use tunelab_engine::plan::{self, Planner};
use tunelab_engine::scenario::Scenario;

use super::lesson::Bookmark;
use super::room::Room;
use super::{experiments, explain, mape, models};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Page {
    #[default]
    Workbench,
    Data,
    Models,
    Explain,
    Loop,
    Experiments,
    Lessons,
}

impl Page {
    pub const ALL: [Self; 7] =
        [Self::Workbench, Self::Data, Self::Models, Self::Explain, Self::Loop, Self::Experiments, Self::Lessons];

    pub fn title(self) -> &'static str {
        ["Workbench", "Data", "Models", "Explain", "Loop", "Experiments", "Lessons"][self as usize]
    }
}

/// Where the observations come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Scenario(Scenario),
    /// The open table.
    Table,
}

/// The views under the workbench's plan.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Closer {
    Choices,
    Policy,
    Search,
    Rivals,
}

/// A link may be damaged or hand-made, so whoever reads an index or a number here checks it first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub page: Page,
    pub origin: Origin,
    /// Of the simulator and of every search.
    pub seed: u32,
    /// How many observations count. `None` is the scenario's usual number, or the whole table.
    pub rows: Option<usize>,
    /// The requirement whose models are shown.
    pub requirement: usize,
    pub averaging: bma::Settings,
    /// The variables of the model whose regression is shown.
    pub model: Option<Vec<usize>>,
    /// Whether to show a simulator's true effects.
    pub reveal: bool,
    /// The variables that have moved from the opening state, by name.
    pub state: BTreeMap<String, f64>,
    /// A scenario's changed costs and targets, by name. A table's are in its schema.
    pub costs: BTreeMap<String, f64>,
    pub targets: BTreeMap<String, f64>,
    /// `None` suits the predictor to the origin.
    pub predictor: Option<Kind>,
    pub planner: Planner,
    pub planning: plan::Settings,
    /// The variables of the planner's map.
    pub axes: Option<[usize; 2]>,
    pub closer: Option<Closer>,
    /// The environment variable of the policy strip.
    pub policy: usize,
    pub models: models::Choices,
    pub explain: explain::Choices,
    pub mape: mape::Choices,
    pub experiments: experiments::Choices,
    pub lesson: Option<Bookmark>,
    pub room: Room,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            page: Page::default(),
            origin: Origin::Scenario(Scenario::default()),
            seed: 7,
            rows: None,
            requirement: 0,
            averaging: bma::Settings::default(),
            model: None,
            reveal: false,
            state: BTreeMap::new(),
            costs: BTreeMap::new(),
            targets: BTreeMap::new(),
            predictor: None,
            planner: Planner::default(),
            planning: plan::Settings::default(),
            axes: None,
            closer: None,
            policy: 0,
            experiments: experiments::Choices::default(),
            mape: mape::Choices::default(),
            explain: explain::Choices::default(),
            models: models::Choices::default(),
            lesson: None,
            room: Room::default(),
        }
    }
}

impl Setup {
    pub fn scenario(&self) -> Option<&Scenario> {
        match &self.origin {
            Origin::Scenario(scenario) => Some(scenario),
            Origin::Table => None,
        }
    }

    /// Changes the origin, and forgets the choices that were about the old one's variables.
    pub fn switch(&mut self, origin: Origin) {
        (self.origin, self.rows, self.requirement) = (origin, None, 0);
        (self.model, self.predictor, self.axes) = (None, None, None);
        [&mut self.state, &mut self.costs, &mut self.targets].into_iter().for_each(BTreeMap::clear);
        self.averaging.variable_priors.clear();
        self.planning.limits.clear();
        // These hold a table's names and results, which must not reach a scenario's link.
        (self.models.pinned, self.models.coefficient, self.explain.variable) = (None, None, None);
    }
}
