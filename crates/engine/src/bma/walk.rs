//! The paper's own Metropolis-Hastings sampler, recorded step by step to teach from.

use std::collections::BTreeMap;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::fitter::Precision;
use super::model::Model;
use super::study::{Scope, Study};
use super::{Error, Settings};
use crate::job::{Inline, finish};
use crate::observations::Observations;
use crate::random::stream;
use crate::space::SemanticSpace;

/// A walk ends early after this much work, or this many steps.
const MOST_WORK: f64 = 3e8;
const MOST_STEPS: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walk {
    /// Every model proposed, in order of first appearance. The walk starts at the first, the smallest.
    pub models: Vec<WalkModel>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WalkModel {
    pub variables: Vec<usize>,
    /// The log posterior odds over the intercept-only model.
    pub log_odds: f64,
}

/// A proposal to add or drop one variable. Models are indices into [`Walk::models`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub from: usize,
    pub proposal: usize,
    pub variable: usize,
    pub adds: bool,
    /// The log posterior odds of the proposal over the present model.
    pub log_odds: f64,
    /// A uniform draw. The proposal is accepted if its odds are greater.
    pub threshold: f64,
    pub accepted: bool,
}

impl Step {
    /// The model that the walk is at afterwards.
    pub fn to(&self) -> usize {
        if self.accepted { self.proposal } else { self.from }
    }
}

impl Walk {
    /// The share of the first `steps` that ended at each model. It tends to the posterior.
    pub fn frequencies(&self, steps: usize) -> Vec<f64> {
        let steps = &self.steps[..steps.min(self.steps.len())];
        let mut shares = vec![0.0; self.models.len()];
        steps.iter().for_each(|step| shares[step.to()] += 1.0 / steps.len() as f64);
        shares
    }

    /// The share of the first `steps` that ended with each of so many `variables` in.
    pub fn inclusion(&self, steps: usize, variables: usize) -> Vec<f64> {
        let mut shares = vec![0.0; variables];
        for (model, share) in self.models.iter().zip(self.frequencies(steps)) {
            model.variables.iter().for_each(|&variable| shares[variable] += share);
        }
        shares
    }
}

/// Walks up to `steps` steps of one `chain` of the seed. More steps only add to the end.
///
/// A proposal past the cap on model size is refused unseen: it counts as one to stay, with a threshold of 1.
pub fn walk(
    space: &SemanticSpace,
    observations: &Observations,
    requirement: usize,
    settings: &Settings,
    chain: u64,
    steps: usize,
) -> Result<Walk, Error> {
    let study = finish(Study::new(space, observations, requirement, Scope::Averaged(settings), &Inline))?;
    let (prior, mut random) = (&study.fitter.prior, stream(settings.seed, "walk", chain));
    let (mut walk, mut known) = (Walk { models: vec![], steps: vec![] }, BTreeMap::<Model, usize>::new());
    let mut find = |model: Model, models: &mut Vec<WalkModel>, work: &mut f64| {
        *known.entry(model).or_insert_with(|| {
            let fit = study.fit(model, Precision::Within(1e-6));
            *work += fit.work;
            models.push(WalkModel { variables: model.variables().collect(), log_odds: fit.score - study.null.score });
            models.len() - 1
        })
    };
    let (mut model, mut work) = (prior.base, 0.0);
    let mut from = find(model, &mut walk.models, &mut work);
    while walk.steps.len() < steps.min(MOST_STEPS) && work < MOST_WORK && !prior.free.is_empty() {
        let variable = prior.free[random.random_range(0..prior.free.len() as u32) as usize];
        let next = model.flipped(&[variable]);
        let allowed = next.size() <= prior.most;
        let (proposal, threshold) =
            if allowed { (find(next, &mut walk.models, &mut work), random.random()) } else { (from, 1.0) };
        let log_odds = walk.models[proposal].log_odds - walk.models[from].log_odds;
        let accepted = libm::exp(log_odds) > threshold;
        walk.steps.push(Step { from, proposal, variable, adds: next.has(variable), log_odds, threshold, accepted });
        if accepted {
            (model, from) = (next, proposal);
        }
    }
    Ok(walk)
}
