//! The Explain page's queries. Only [`Trace`] and [`Waterfall`] depend on the present state.

use serde::{Deserialize, Serialize};
use tunelab_engine::explain::{Dependence, GRID_POINTS, Permutation, Shap};
use tunelab_engine::knowledge;
use tunelab_engine::learn::{Kind, Report, Training};
use tunelab_engine::predictor::Predictor;
use tunelab_engine::space::Points;

use crate::bridge::{Job, Query, Refusal, Route, route};
use crate::lab::{Course, Memo};

const MEASURE: Option<&str> = Some("tunelab:explain");

/// The observations whose ICE curves are drawn, and those whose SHAP values are.
const ICE_ROWS: usize = 40;
const SHAP_ROWS: usize = 192;

pub fn routes() -> Vec<Route> {
    vec![
        route::<Depend>(),
        route::<Trace>(),
        route::<Attribute>(),
        route::<Waterfall>(),
        route::<Shuffle>(),
        route::<Assess>(),
    ]
}

/// One requirement's predictor.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Explained {
    pub course: Course,
    pub requirement: usize,
}

thread_local! {
    // Two sections show them.
    static SHAP: &'static Memo<Explained, Shap> = Memo::new(4);
}

/// One variable's partial dependence and ICE curves.
#[derive(Serialize, Deserialize)]
pub struct Depend {
    pub course: Course,
    pub variable: usize,
}

impl Query for Depend {
    type Answer = Dependence;
    const NAME: &str = "explain/depend";
    const MEASURE: Option<&str> = MEASURE;

    async fn answer(self, job: &Job) -> Result<Dependence, Refusal> {
        Ok(knowledge::dependence(job, &self.course.learnt(job).await?, self.variable, ICE_ROWS).await)
    }
}

/// The curves through the present state, on a grid that holds its value.
#[derive(Serialize, Deserialize)]
pub struct Trace {
    pub course: Course,
    pub variable: usize,
    pub state: Vec<f64>,
}

impl Query for Trace {
    type Answer = Dependence;
    const NAME: &str = "explain/trace";
    const MEASURE: Option<&str> = MEASURE;

    fn supersedes(&self, older: &Self) -> bool {
        self.course != older.course
    }

    async fn answer(self, job: &Job) -> Result<Dependence, Refusal> {
        let Self { course, variable, state } = self;
        let mut grid = course.study.space.variables[variable].domain.grid(GRID_POINTS);
        grid.insert(grid.partition_point(|&value| value < state[variable]), state[variable]);
        grid.dedup();
        Ok(Dependence::new(&course.knowledge(job).await?.predictors, &Points::single(&state), &[], variable, &grid))
    }
}

/// The SHAP values of some of the observations.
#[derive(Serialize, Deserialize)]
pub struct Attribute(pub Explained);

impl Query for Attribute {
    type Answer = Shap;
    const NAME: &str = "explain/attribute";
    const MEASURE: Option<&str> = MEASURE;

    async fn answer(self, job: &Job) -> Result<Shap, Refusal> {
        let compute = async {
            let (learnt, only) = (self.0.course.learnt(job).await?, self.0.requirement);
            Ok(knowledge::shap_of(job, &learnt, only..only + 1, SHAP_ROWS).await.remove(0))
        };
        Ok(Shap::clone(&*SHAP.with(|memo| *memo).get(&self.0, compute).await?))
    }
}

/// The SHAP values of the present state, and its probability.
#[derive(Serialize, Deserialize)]
pub struct Waterfall {
    pub explained: Explained,
    pub state: Vec<f64>,
}

impl Query for Waterfall {
    type Answer = (Shap, f64);
    const NAME: &str = "explain/waterfall";
    const MEASURE: Option<&str> = MEASURE;

    fn supersedes(&self, older: &Self) -> bool {
        self.explained != older.explained
    }

    async fn answer(self, job: &Job) -> Result<Self::Answer, Refusal> {
        let (learnt, requirement) = (self.explained.course.learnt(job).await?, self.explained.requirement);
        Ok((learnt.waterfall(requirement, &self.state), learnt.models[requirement].probability(&self.state)))
    }
}

/// Every variable's permutation importance.
#[derive(Serialize, Deserialize)]
pub struct Shuffle(pub Explained);

impl Query for Shuffle {
    type Answer = Permutation;
    const NAME: &str = "explain/shuffle";
    const MEASURE: Option<&str> = MEASURE;

    async fn answer(self, job: &Job) -> Result<Permutation, Refusal> {
        let (learnt, only) = (self.0.course.learnt(job).await?, self.0.requirement);
        Ok(knowledge::permutation_of(job, &learnt, only..only + 1).await.remove(0))
    }
}

/// The held-out scores of every classifier, whichever is in use.
#[derive(Serialize, Deserialize)]
pub struct Assess(pub Course);

#[derive(Serialize, Deserialize)]
pub struct Assessment {
    /// What predicts, and why.
    pub summary: String,
    pub report: Report,
}

impl Query for Assess {
    type Answer = Assessment;
    const NAME: &str = "explain/assess";
    const MEASURE: Option<&str> = MEASURE;

    async fn answer(self, job: &Job) -> Result<Assessment, Refusal> {
        let mut report = self.0.learnt(job).await?.report.clone();
        let Course { study, training } = self.0;
        let summary = report.summary();
        // A classifier that was asked for by name is trained alone, but the average meets them all on the same folds.
        if training.kind.is_some_and(|kind| kind != Kind::Average) {
            let all = Course { study, training: Training { kind: Some(Kind::Average), ..training } };
            for (own, full) in report.requirements.iter_mut().zip(&all.learnt(job).await?.report.requirements) {
                (own.scores, own.weights) = (full.scores.clone(), full.weights.clone());
            }
        }
        Ok(Assessment { summary, report })
    }
}
