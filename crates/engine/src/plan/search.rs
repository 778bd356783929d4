//! One run of a planner. Every planner evaluates through it, so all are counted and judged alike.

use super::gene::Gene;
use super::{Goal, Plan, Problem, Stop, Trace};
use crate::space::{Points, SemanticSpace};

/// The weight of cost in goals that do not count it: just enough to leave alone a variable that changes nothing.
const THRIFT: f64 = 1e-3;

/// A specialised predictor may round differently from the whole one, so a search must clear each target by this much.
const ROUNDING: f64 = 2e-5;

/// Prudence at full caution. With none, a plan pushes every requirement to its target for the last crumbs of score.
const PRUDENCE: f64 = 0.5;

/// A judged configuration.
#[derive(Clone, Default)]
pub struct Candidate {
    /// One value per gene.
    pub values: Vec<f64>,
    /// One per requirement, at the search's caution.
    pub probabilities: Vec<f64>,
    pub valid: bool,
    pub cost: f64,
    /// The verdict: lower is better, and valid points come before all others.
    pub rank: f64,
}

impl Candidate {
    pub fn probability(&self) -> f64 {
        self.probabilities.iter().product()
    }
}

/// What a search is after, and where it may look.
#[derive(Clone)]
pub struct Aim {
    pub goal: Goal,
    pub caution: f64,
    /// The score that the preferred goal gives up for each unit of the log probability that all requirements hold.
    pub prudence: f64,
    /// The least probability of each requirement in a valid point.
    pub targets: Vec<f64>,
    /// The greatest cost of a valid point.
    pub budget: f64,
    pub genes: Vec<Gene>,
}

impl Aim {
    pub fn new(problem: &Problem, goal: Goal, caution: f64) -> Self {
        let clear = |target: f64| if target > 0.0 { (target + ROUNDING).min(1.0) } else { 0.0 };
        let targets = problem.space().requirements.iter().map(|requirement| clear(requirement.target)).collect();
        Self {
            goal,
            caution,
            prudence: PRUDENCE * caution,
            targets,
            budget: f64::INFINITY,
            genes: problem.genes.clone(),
        }
    }
}

pub struct Search<'a> {
    pub problem: &'a Problem<'a>,
    pub aim: Aim,
    pub evaluations: usize,
    /// The best candidate so far.
    pub best: Candidate,
}

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem<'a>, aim: Aim) -> Self {
        Self { problem, aim, evaluations: 0, best: Candidate { rank: f64::INFINITY, ..Candidate::default() } }
    }

    /// Predicts, counts and judges a batch of configurations.
    pub fn evaluate(&mut self, batch: &Points) -> Vec<Candidate> {
        let mut columns = vec![0.0; batch.len() * self.problem.predictors.len()];
        for (predictor, column) in self.problem.predictors.iter().zip(columns.chunks_mut(batch.len().max(1))) {
            predictor.predict_cautious(batch, self.aim.caution, column);
        }
        self.evaluations += batch.len();
        let mut point = self.problem.state.clone();
        let judged = batch.rows().enumerate().map(|(row, values)| {
            self.problem.place(values, &mut point);
            self.judge(values, &point, columns[row..].iter().step_by(batch.len()).copied().collect())
        });
        judged.collect()
    }

    pub fn evaluate_one(&mut self, values: &[f64]) -> Candidate {
        self.evaluate(&Points::single(values)).remove(0)
    }

    fn judge(&mut self, values: &[f64], point: &[f64], probabilities: Vec<f64>) -> Candidate {
        let cost = self.problem.space().cost(&self.problem.state, point);
        let affordable = cost <= self.aim.budget;
        let valid = affordable && probabilities.iter().zip(&self.aim.targets).all(|(p, target)| p >= target);
        let loss = self.loss(if valid { self.aim.goal } else { Goal::Safest });
        let loss = loss.of_probability(probabilities.iter().product()) + loss.of_point(point, cost);
        let rank = f64::from(!valid) + f64::from(!affordable) + loss / (1.0 + loss.abs());
        let candidate = Candidate { values: values.into(), probabilities, valid, cost, rank };
        if rank < self.best.rank {
            self.best = candidate.clone();
        }
        candidate
    }

    /// Steps one gene through `values` for as long as the point stays valid. Returns the last valid candidate, and the
    /// requirement that the next step would break.
    pub fn walk(&mut self, from: &Candidate, gene: usize, values: &[f64]) -> (Candidate, Option<usize>) {
        let (variable, mut point) = (self.aim.genes[gene].variable, self.problem.whole(&from.values));
        let (mut steps, mut stopped_by, mut curves) = (values.len(), None, Vec::new());
        self.evaluations += steps;
        for (requirement, predictor) in self.problem.knowledge.predictors.iter().enumerate() {
            let mut curve = vec![0.0; steps];
            predictor.sweep(&point, variable, &values[..steps], self.aim.caution, &mut curve);
            if let Some(step) = curve.iter().position(|&p| p < self.aim.targets[requirement]) {
                (steps, stopped_by) = (step, Some(requirement));
            }
            if steps == 0 {
                return (from.clone(), stopped_by);
            }
            curves.push(curve);
        }
        let mut reached = from.values.clone();
        (reached[gene], point[variable]) = (values[steps - 1], values[steps - 1]);
        (self.judge(&reached, &point, curves.iter().map(|curve| curve[steps - 1]).collect()), stopped_by)
    }

    pub fn loss(&self, goal: Goal) -> Loss<'a> {
        let weights = self.problem.settings.weights;
        // Only the ratio of TUNE's two weights matters among valid points.
        let share = weights.cost / (weights.cost + weights.probability).max(f64::MIN_POSITIVE);
        let thrift = if goal == Goal::Balanced { share.max(THRIFT) } else { THRIFT };
        Loss { space: self.problem.space(), goal, thrift, prudence: self.aim.prudence }
    }

    /// Ends the search with its best candidate.
    pub fn conclude(&self, stop: Stop, trace: Trace) -> Plan {
        self.problem.report(&self.best.values, self.evaluations, stop, trace)
    }
}

/// What a goal minimises: a term for the probability plus a sum of terms, one for each variable.
pub struct Loss<'a> {
    space: &'a SemanticSpace,
    goal: Goal,
    /// The weight of cost.
    thrift: f64,
    prudence: f64,
}

impl Loss<'_> {
    /// The term for the probability that all requirements hold.
    pub fn of_probability(&self, probability: f64) -> f64 {
        let surprise = || -libm::log(probability.max(f64::MIN_POSITIVE));
        match self.goal {
            Goal::Balanced => (1.0 - self.thrift) * (1.0 - probability),
            Goal::Preferred => self.prudence * surprise(),
            Goal::Safest => surprise(),
        }
    }

    /// The variables' terms at a whole point that costs `cost` to reach.
    pub fn of_point(&self, point: &[f64], cost: f64) -> f64 {
        self.thrift * cost + if self.goal == Goal::Preferred { 1.0 - self.space.score(point) } else { 0.0 }
    }
}
