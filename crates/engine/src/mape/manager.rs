//! A managing system: Monitor, Analyze, Plan and Execute around its own knowledge.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::world::Encounter;
use super::{Error, FEWEST_REMEMBERED, MOST_REMEMBERED, Script};
use crate::bma;
use crate::job::{Inline, finish};
use crate::knowledge::Knowledge;
use crate::observations::Observations;
use crate::plan::{Planner, Problem, Settings};
use crate::predictor::Predictor;
use crate::space::SemanticSpace;

/// The fixed model learns from as many random observations as TUNE's examples do.
const FIXED_ROWS: usize = 225;

/// What a manager predicts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Strategy {
    /// The fixed model, but it never acts on it.
    Never,
    /// A regression on every variable, fitted before the run and never again.
    Fixed,
    Best,
    Average,
    Truth,
}

impl Strategy {
    pub const ALL: [Self; 5] = [Self::Never, Self::Fixed, Self::Best, Self::Average, Self::Truth];

    pub fn title(self) -> &'static str {
        ["No adaptation", "Fixed model", "Best single model", "Average of models", "The truth"][self as usize]
    }

    /// Those that learn start with no observations, and explore.
    fn learns(self) -> bool {
        matches!(self, Self::Best | Self::Average)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    Stay,
    Adapt,
    Explore,
}

/// One step in numbers. A probability is that of all requirements holding.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub step: usize,
    /// Predicted under the usual configuration.
    pub forecast: f64,
    pub decision: Decision,
    /// Of the move from the usual configuration.
    pub cost: f64,
    /// Predicted and true, under the configuration that ran.
    pub predicted: f64,
    pub truth: f64,
    /// A true probability was under its target.
    pub violated: bool,
    /// It adapted, though the usual configuration truly met every target.
    pub needless: bool,
    /// A requirement did not hold.
    pub failed: bool,
}

/// One step in full.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub moment: Moment,
    /// How many observations were in the window.
    pub observations: usize,
    /// The environment with the usual configuration, and with the one that ran.
    pub state: Vec<f64>,
    pub point: Vec<f64>,
    /// Whether the forecast missed a target.
    pub alarmed: bool,
    /// The planner's words, if it was asked.
    pub explanation: Option<String>,
    pub satisfied: Vec<bool>,
}

pub struct Manager {
    strategy: Strategy,
    observations: Observations,
    predictors: Vec<Arc<dyn Predictor>>,
    /// For each requirement, each variable's inclusion probability, if the strategy learns.
    pub inclusion: Vec<Vec<f64>>,
}

impl Manager {
    pub fn new(strategy: Strategy, script: &Script) -> Result<Self, Error> {
        let Script { scenario, space, seed, .. } = script;
        let inclusion = vec![vec![]; space.requirements.len()];
        let mut manager =
            Self { strategy, observations: Observations::empty(space), predictors: scenario.truth(), inclusion };
        let every: Vec<usize> = (0..space.variables.len()).collect();
        let survey =
            matches!(strategy, Strategy::Never | Strategy::Fixed).then(|| scenario.simulate(FIXED_ROWS, *seed));
        for requirement in 0..space.requirements.len() {
            if let Some(survey) = &survey {
                manager.predictors[requirement] = Arc::new(bma::fit(space, survey, requirement, &every)?.predictor);
            } else if strategy.learns() {
                manager.refit(script, &Observations::empty(space), requirement)?;
            }
        }
        Ok(manager)
    }

    pub fn turn(&mut self, script: &Script, encounter: &Encounter) -> Result<Turn, Error> {
        let Encounter { step, state, truth, draws, .. } = encounter;
        let space = &script.space;
        let window = self.window(encounter.window);

        // Analyze. Requirements take turns, so that a step's work does not grow with their number.
        if self.strategy.learns() {
            self.refit(script, &window, step % space.requirements.len())?;
        } else if self.strategy == Strategy::Truth {
            self.predictors.clone_from(truth);
        }
        let knowledge = Knowledge::new(space.clone(), Arc::new(window), self.predictors.clone());
        let forecast = predict(&self.predictors, state);
        let alarmed = misses(space, &forecast);

        // Plan.
        let exploration = encounter.exploration.filter(|_| self.strategy.learns());
        let settings = Settings { seed: exploration.unwrap_or(script.seed), trace: false, ..script.planning.clone() };
        let planner = if exploration.is_some() { Planner::Random } else { Planner::Direct };
        let plan = if exploration.is_some() || (alarmed && self.strategy != Strategy::Never) {
            Some(planner.plan(&Problem::new(&knowledge, state, &settings)?))
        } else {
            None
        };
        let (point, explanation) = plan.map_or((state.clone(), None), |plan| (plan.point, Some(plan.explanation)));
        let decision = match exploration {
            Some(_) => Decision::Explore,
            None if point == *state => Decision::Stay,
            None => Decision::Adapt,
        };

        // Execute, and monitor what comes of it.
        let chances = predict(truth, &point);
        let satisfied: Vec<bool> = draws.iter().zip(&chances).map(|(draw, chance)| draw < chance).collect();
        if self.strategy.learns() {
            self.observations.push(&point, &satisfied);
        }
        let moment = Moment {
            step: *step,
            forecast: forecast.iter().product(),
            decision,
            cost: space.cost(state, &point),
            predicted: predict(&self.predictors, &point).iter().product(),
            truth: chances.iter().product(),
            violated: misses(space, &chances),
            needless: decision == Decision::Adapt && !misses(space, &predict(truth, state)),
            failed: satisfied.contains(&false),
        };
        let observations = knowledge.observations.len();
        Ok(Turn { moment, observations, state: state.clone(), point, alarmed, explanation, satisfied })
    }

    /// The latest observations. Older ones are kept for as long as a wider window could ask for them.
    fn window(&mut self, size: usize) -> Observations {
        let latest = |all: &Observations, size: usize| all.select(all.len().saturating_sub(size)..all.len());
        if self.observations.len() >= 2 * MOST_REMEMBERED {
            self.observations = latest(&self.observations, MOST_REMEMBERED);
        }
        latest(&self.observations, size.clamp(FEWEST_REMEMBERED, MOST_REMEMBERED))
    }

    fn refit(&mut self, script: &Script, window: &Observations, requirement: usize) -> Result<(), Error> {
        let analysis = finish(bma::analyze(&script.space, window, requirement, &script.averaging, &Inline, |_| {}))?;
        self.inclusion[requirement] = analysis.summary.variables.iter().map(|variable| variable.inclusion).collect();
        self.predictors[requirement] =
            Arc::new(if self.strategy == Strategy::Best { analysis.best } else { analysis.averaged });
        Ok(())
    }
}

fn predict(predictors: &[Arc<dyn Predictor>], point: &[f64]) -> Vec<f64> {
    predictors.iter().map(|predictor| predictor.probability(point)).collect()
}

fn misses(space: &SemanticSpace, probabilities: &[f64]) -> bool {
    space.requirements.iter().zip(probabilities).any(|(requirement, &probability)| probability < requirement.target)
}
