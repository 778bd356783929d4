//! Views around a plan. Each plans several times, so the page asks once a drag has settled.

use serde::{Deserialize, Serialize};
use tunelab_engine::plan::{self, Impasse, Plan, Planner, PolicyStep};

use super::planning::Situation;
use crate::bridge::{Job, Query, Refusal};

const POLICY_STEPS: usize = 25;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Topic {
    /// The direct plan, to measure another planner by, or why there is no valid one.
    Verdict,
    Choices,
    /// Across an environment variable.
    Policy(usize),
    Rivals,
}

#[derive(Serialize, Deserialize)]
pub struct Advise {
    pub situation: Situation,
    pub topic: Topic,
}

/// Only the parts for the topic are filled.
#[derive(Default, Serialize, Deserialize)]
pub struct Advice {
    /// The direct plan, then its alternatives; or every planner's.
    pub plans: Vec<Plan>,
    /// The true probability that all requirements hold under each of `plans`, if there is a truth.
    pub truths: Vec<f64>,
    pub impasse: Option<Impasse>,
    pub trade_off: Vec<Plan>,
    pub policy: Vec<PolicyStep>,
}

impl Query for Advise {
    type Answer = Advice;
    const NAME: &str = "advise";

    async fn answer(self, job: &Job) -> Result<Advice, Refusal> {
        let Situation { course, state, settings, .. } = &self.situation;
        let knowledge = self.situation.knowledge(job).await?;
        let problem = plan::Problem::new(&knowledge, state, settings).map_err(|error| format!("For now {error}."))?;
        let mut advice = Advice::default();
        match self.topic {
            Topic::Verdict => {
                advice.impasse = plan::impasse(&problem);
                advice.plans.extend(advice.impasse.is_none().then(|| Planner::Direct.plan(&problem)));
            }
            Topic::Choices => {
                advice.trade_off = plan::trade_off(&problem);
                job.breathe().await;
                advice.plans = plan::alternatives(&problem);
            }
            Topic::Policy(variable) => advice.policy = plan::policy(&problem, variable, POLICY_STEPS),
            Topic::Rivals => {
                for planner in Planner::ALL {
                    job.breathe().await;
                    advice.plans.push(planner.plan(&problem));
                }
            }
        }
        if let Some(truth) = course.study.scenario().map(|scenario| scenario.truth()) {
            let joint =
                |plan: &Plan| truth.iter().map(|requirement| requirement.probability(&plan.point)).product::<f64>();
            advice.truths = advice.plans.iter().map(joint).collect();
        }
        Ok(advice)
    }
}
