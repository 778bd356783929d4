//! The workbench's question at every move of a slider: will it hold, and what should change?

use serde::{Deserialize, Serialize};
use tunelab_engine::knowledge::Knowledge;
use tunelab_engine::plan::{self, Plan, PlanError, Planner, ProbabilityMap, Problem, Trace, probability_map};
use tunelab_engine::predictor::{Interval, Predictor};
use tunelab_engine::space::SemanticSpace;

use crate::bridge::{Job, Query, Refusal};
use crate::lab::Course;

/// The map's values along each axis: the most, and the predictions in all that a frame has time for.
const MAP_SIDE: usize = 25;
const MAP_PREDICTIONS: usize = 2500;

/// A present state, and what the person planning wants from it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Situation {
    pub course: Course,
    /// With the user's costs and targets.
    pub space: SemanticSpace,
    pub state: Vec<f64>,
    pub settings: plan::Settings,
}

impl Situation {
    pub async fn knowledge(&self, job: &Job) -> Result<Knowledge, Refusal> {
        let mut knowledge = Knowledge::clone(&*self.course.knowledge(job).await?);
        knowledge.space = self.space.clone();
        Ok(knowledge)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Adapt {
    pub situation: Situation,
    pub planner: Planner,
    /// The variables to map, if there are any to configure.
    pub axes: Option<[usize; 2]>,
}

/// One requirement's probability at one point, as each judge sees it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Forecast {
    pub probability: f64,
    pub interval: Option<Interval>,
    pub best_model: f64,
    /// Known only to a simulator.
    pub truth: Option<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Adaptation {
    pub now: Vec<Forecast>,
    pub response: Response,
    pub map: Option<ProbabilityMap>,
    /// The planner's own, for when the settings give none.
    pub usual_caution: f64,
}

#[derive(Serialize, Deserialize)]
pub enum Response {
    /// Every target is met already.
    Stay,
    Move {
        plan: Plan,
        after: Vec<Forecast>,
    },
    Unable(PlanError),
}

impl Adaptation {
    pub fn plan(&self) -> Option<&Plan> {
        match &self.response {
            Response::Move { plan, .. } => Some(plan),
            _ => None,
        }
    }

    pub fn trace(&self) -> &Trace {
        self.plan().map_or(&Trace::None, |plan| &plan.trace)
    }
}

impl Query for Adapt {
    type Answer = Adaptation;
    const NAME: &str = "adapt";
    const MEASURE: Option<&str> = Some("tunelab:plan");

    fn supersedes(&self, older: &Self) -> bool {
        self.situation.course != older.situation.course
    }

    async fn answer(self, job: &Job) -> Result<Adaptation, Refusal> {
        let Situation { course, state, settings, .. } = &self.situation;
        let (knowledge, analyses) = (self.situation.knowledge(job).await?, course.study.analyses(job).await?);
        let truth = course.study.scenario().map(|scenario| scenario.truth());
        let forecast = |point: &[f64]| {
            let judges = knowledge.predictors.iter().zip(analyses.iter()).enumerate();
            let forecasts = judges.map(|(requirement, (predictor, analysis))| Forecast {
                probability: predictor.probability(point),
                interval: predictor.interval(point),
                best_model: analysis.best.probability(point),
                truth: truth.as_ref().map(|truth| truth[requirement].probability(point)),
            });
            forecasts.collect()
        };
        let response = match Problem::new(&knowledge, state, settings) {
            Ok(problem) if problem.is_violated() => {
                let plan = match self.planner {
                    Planner::Direct => plan::plan_directly(&problem),
                    planner => job.delegate(&Search { situation: self.situation.clone(), planner }).await?,
                };
                Response::Move { after: forecast(&plan.point), plan }
            }
            Ok(_) => Response::Stay,
            Err(error) => Response::Unable(error),
        };
        let usual_caution = self.planner.default_caution(&knowledge);
        let mut adaptation = Adaptation { now: forecast(state), response, map: None, usual_caution };
        // The plane through the plan, so that the move ends at its true height.
        let through = adaptation.plan().map_or(state, |plan| &plan.point);
        let side = (MAP_PREDICTIONS / knowledge.predictors.len()).isqrt().min(MAP_SIDE);
        adaptation.map = self.axes.map(|axes| probability_map(&knowledge, through, axes, side));
        Ok(adaptation)
    }
}

/// One plan by any planner. It is a query so that the papers' planners stay out of the first download.
#[derive(Serialize, Deserialize)]
pub(super) struct Search {
    situation: Situation,
    planner: Planner,
}

impl Query for Search {
    type Answer = Plan;
    const NAME: &str = "search";

    async fn answer(self, job: &Job) -> Result<Plan, Refusal> {
        let knowledge = self.situation.knowledge(job).await?;
        let problem = Problem::new(&knowledge, &self.situation.state, &self.situation.settings);
        Ok(self.planner.plan(&problem.map_err(|error| error.to_string())?))
    }
}
