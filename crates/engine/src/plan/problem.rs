//! One adaptation to be planned: what is frozen, what may move, and how a result is reported.

use super::explanation::explain;
use super::gene::Gene;
use super::{Limit, Plan, PlanError, Settings, Stop, Trace};
use crate::knowledge::Knowledge;
use crate::numeric::argsort;
use crate::predictor::Predictor;
use crate::space::{Points, Role, SemanticSpace};

/// How many ranges outside its domain a present value may lie. Far beyond this, costs and log odds overflow.
const FURTHEST: f64 = 1e9;

pub struct Problem<'a> {
    pub(super) knowledge: &'a Knowledge,
    pub(super) state: Vec<f64>,
    pub(super) settings: Settings,
    pub(super) genes: Vec<Gene>,
    /// Functions of the genes alone.
    pub(super) predictors: Vec<Box<dyn Predictor + 'a>>,
    before: Vec<f64>,
}

impl<'a> Problem<'a> {
    /// Freezes the environment and the locked variables as they are in `state`, which may lie outside the domains.
    pub fn new(knowledge: &'a Knowledge, state: &[f64], settings: &Settings) -> Result<Self, PlanError> {
        let genes = genes(&knowledge.space, state, &settings.limits)?;
        let state = &state[..knowledge.space.variables.len()];
        let free: Vec<_> = genes.iter().map(|gene| gene.variable).collect();
        let predictors = knowledge.predictors.iter().map(|whole| whole.specialise(state, &free)).collect();
        let before = predict(knowledge, state);
        Ok(Self { knowledge, state: state.into(), settings: settings.tamed(), genes, predictors, before })
    }

    /// Whether the present state misses a target, which is what calls for a plan.
    pub fn is_violated(&self) -> bool {
        !self.meets_targets(&self.before)
    }

    pub(super) fn space(&self) -> &'a SemanticSpace {
        &self.knowledge.space
    }

    /// The present state with the genes set to `values`.
    pub(super) fn whole(&self, values: &[f64]) -> Vec<f64> {
        let mut point = self.state.clone();
        self.place(values, &mut point);
        point
    }

    pub(super) fn wholes(&self, configurations: &[&[f64]]) -> Points {
        Points::from_rows(self.state.len(), configurations.iter().map(|values| self.whole(values)))
    }

    pub(super) fn place(&self, values: &[f64], point: &mut [f64]) {
        self.genes.iter().zip(values).for_each(|(gene, &value)| point[gene.variable] = value);
    }

    /// The allowed configuration nearest to a whole point's.
    pub(super) fn configuration(&self, point: &[f64]) -> Vec<f64> {
        self.genes.iter().map(|gene| gene.domain.snap(point[gene.variable])).collect()
    }

    fn meets_targets(&self, probabilities: &[f64]) -> bool {
        self.space().requirements.iter().zip(probabilities).all(|(requirement, &p)| p >= requirement.target)
    }

    /// The requirement that is furthest under its target, or nearest to it.
    pub(super) fn weakest(&self, probabilities: &[f64]) -> usize {
        let margins =
            self.space().requirements.iter().zip(probabilities).map(|(requirement, p)| p - requirement.target);
        argsort(&margins.collect::<Vec<_>>())[0]
    }

    /// Reports a configuration as the whole predictors see it, whatever the search believed.
    pub(super) fn report(&self, values: &[f64], evaluations: usize, stop: Stop, trace: Trace) -> Plan {
        let point = self.whole(values);
        let probabilities = predict(self.knowledge, &point);
        let (valid, cost) = (self.meets_targets(&probabilities), self.space().cost(&self.state, &point));
        let mut plan = Plan {
            objective: self.settings.weights.objective(probabilities.iter().product(), valid, cost),
            score: self.space().score(&point),
            before: self.before.clone(),
            explanation: String::new(),
            evaluations,
            point,
            probabilities,
            valid,
            cost,
            stop,
            trace,
        };
        plan.explanation = explain(self, &plan);
        plan
    }
}

fn predict(knowledge: &Knowledge, point: &[f64]) -> Vec<f64> {
    knowledge.predictors.iter().map(|predictor| predictor.probability(point)).collect()
}

fn genes(space: &SemanticSpace, state: &[f64], limits: &[Limit]) -> Result<Vec<Gene>, PlanError> {
    let mut genes = Vec::new();
    for (index, variable) in space.variables.iter().enumerate() {
        let usable = |&value: &f64| match variable.domain.levels() {
            Some(_) => variable.domain.contains(value),
            None => value.is_finite() && variable.domain.position(value).abs() <= FURTHEST,
        };
        let value = state.get(index).copied().filter(usable).ok_or_else(|| PlanError::State(variable.name.clone()))?;
        let limit = limits.get(index).copied().unwrap_or_default();
        if variable.role == Role::Configuration && limit != Limit::Locked {
            genes.push(Gene::new(index, variable, limit, value)?);
        }
    }
    match (genes.is_empty(), space.with_role(Role::Configuration).is_empty()) {
        (_, true) => Err(PlanError::NoConfiguration),
        (true, _) => Err(PlanError::AllLocked),
        _ => Ok(genes),
    }
}
