//! One adaptation to be planned. Every planner searches through it, so all are counted and judged alike.

use std::cell::RefCell;

use super::explanation::explain;
use super::gene::Gene;
use super::{Goal, Limit, Plan, PlanError, Settings, Stop, Trace};
use crate::knowledge::Knowledge;
use crate::predictor::Predictor;
use crate::space::{Points, Role, SemanticSpace};

/// The weight of cost in goals that do not count it: just enough to leave alone a variable that changes nothing.
const THRIFT: f64 = 1e-3;

/// A specialised predictor may round differently from the whole one, so a search must clear each target by this much.
const ROUNDING: f64 = 2e-5;

/// A judged configuration.
#[derive(Clone)]
pub struct Candidate {
    /// One value per gene.
    pub values: Vec<f64>,
    pub valid: bool,
    /// TUNE's fitness.
    pub objective: f64,
    /// The verdict: lower is better, and valid points come before all others.
    pub rank: f64,
}

#[derive(Default)]
struct Tally {
    evaluations: usize,
    best: Option<Candidate>,
}

pub struct Problem<'a> {
    pub(super) knowledge: &'a Knowledge,
    pub(super) state: Vec<f64>,
    pub(super) settings: Settings,
    pub(super) genes: Vec<Gene>,
    /// Functions of the genes alone.
    predictors: Vec<Box<dyn Predictor + 'a>>,
    before: Vec<f64>,
    tally: RefCell<Tally>,
}

impl<'a> Problem<'a> {
    /// Freezes the environment and the locked variables as they are in `state`, which may lie outside the domains.
    pub fn new(knowledge: &'a Knowledge, state: &[f64], settings: &Settings) -> Result<Self, PlanError> {
        settings.validate()?;
        let genes = genes(&knowledge.space, state, &settings.limits)?;
        let free: Vec<_> = genes.iter().map(|gene| gene.variable).collect();
        let predictors: Vec<_> = knowledge.predictors.iter().map(|whole| whole.specialise(state, &free)).collect();
        let before = predict(knowledge, state);
        let (state, settings) = (state.into(), settings.clone());
        Ok(Self { knowledge, state, settings, genes, predictors, before, tally: RefCell::default() })
    }

    /// Whether the present state misses a target, which is what calls for a plan.
    pub fn is_violated(&self) -> bool {
        !self.meets_targets(&self.before, 0.0)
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

    fn place(&self, values: &[f64], point: &mut [f64]) {
        self.genes.iter().zip(values).for_each(|(gene, &value)| point[gene.variable] = value);
    }

    fn meets_targets(&self, probabilities: &[f64], margin: f64) -> bool {
        self.space()
            .requirements
            .iter()
            .zip(probabilities)
            .all(|(requirement, &p)| p >= (requirement.target + margin).min(1.0))
    }

    /// Predicts, counts and judges a batch of configurations.
    pub(super) fn evaluate(&self, batch: &Points) -> Vec<Candidate> {
        let columns: Vec<_> = self.predictors.iter().map(|predictor| predictor.probabilities(batch)).collect();
        let mut point = self.state.clone();
        let mut tally = self.tally.borrow_mut();
        tally.evaluations += batch.len();
        let judged = batch.rows().enumerate().map(|(row, values)| {
            self.place(values, &mut point);
            let candidate = self.judge(values, &point, columns.iter().map(|column| column[row]).collect());
            if tally.best.as_ref().is_none_or(|best| candidate.rank < best.rank) {
                tally.best = Some(candidate.clone());
            }
            candidate
        });
        judged.collect()
    }

    fn judge(&self, values: &[f64], point: &[f64], probabilities: Vec<f64>) -> Candidate {
        let valid = self.meets_targets(&probabilities, ROUNDING);
        let joint: f64 = probabilities.iter().product();
        let cost = self.space().cost(&self.state, point);
        let objective = self.settings.weights.objective(joint, valid, cost);
        let loss = match self.settings.goal {
            Goal::Balanced if valid => objective,
            Goal::Preferred if valid => 1.0 - self.space().score(point) + THRIFT * cost,
            _ => -libm::log(joint.max(f64::MIN_POSITIVE)) + THRIFT * cost,
        };
        let rank = f64::from(!valid) + loss / (1.0 + loss.abs());
        Candidate { values: values.into(), valid, objective, rank }
    }

    /// The best candidate of the search so far, which has evaluated at least one.
    pub(super) fn best(&self) -> Candidate {
        self.tally.borrow().best.clone().expect("a search evaluates before it asks")
    }

    /// Ends a search with the best candidate that it evaluated, and readies the problem for another.
    pub(super) fn conclude(&self, stop: Stop, trace: Trace) -> Plan {
        let point = self.whole(&self.best().values);
        let probabilities = predict(self.knowledge, &point);
        let (valid, cost) = (self.meets_targets(&probabilities, 0.0), self.space().cost(&self.state, &point));
        let mut plan = Plan {
            objective: self.settings.weights.objective(probabilities.iter().product(), valid, cost),
            score: self.space().score(&point),
            before: self.before.clone(),
            evaluations: self.tally.take().evaluations,
            explanation: String::new(),
            point,
            probabilities,
            valid,
            cost,
            stop,
            trace: if self.settings.trace { trace } else { Trace::None },
        };
        plan.explanation = explain(self.space(), &self.state, &plan);
        plan
    }
}

fn predict(knowledge: &Knowledge, point: &[f64]) -> Vec<f64> {
    knowledge.predictors.iter().map(|predictor| predictor.probability(point)).collect()
}

fn genes(space: &SemanticSpace, state: &[f64], limits: &[Limit]) -> Result<Vec<Gene>, PlanError> {
    let mut genes = Vec::new();
    for (index, variable) in space.variables.iter().enumerate() {
        let usable =
            |value: &f64| value.is_finite() && (variable.domain.levels().is_none() || variable.domain.contains(*value));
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
