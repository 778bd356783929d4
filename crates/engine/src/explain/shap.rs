//! SHAP values: a prediction's distance from the mean prediction, shared among the variables by Shapley's rule.

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{Scale, Spread, tree_shap};
use crate::learn::{Model, spread_rows};
use crate::numeric::argsort;
use crate::observations::Observations;
use crate::predictor::Predictor;
use crate::random::stream;
use crate::space::Points;

/// The background is chosen from at most this many observations.
const MOST_CANDIDATES: usize = 1024;

/// Enumeration is used if the budget pays for the first number of background rows, and never takes more than the second.
const ENUMERATED_ROWS: (usize, usize) = (32, 128);

/// The fewest and the most draws in sampling.
const DRAWS: (usize, usize) = (16, 512);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Exact, with an absent variable following the training rows down each tree.
    Trees,
    /// Exact for these background rows, which supply the absent variables.
    Enumeration { background: usize },
    /// XDAv2's Algorithm 2.
    Sampling { draws: usize },
}

impl Method {
    pub fn describe(self) -> String {
        match self {
            Self::Trees => "exact, from the trees".into(),
            Self::Enumeration { background } => format!("exact over {background} background rows"),
            Self::Sampling { draws } => format!("estimated from {draws} draws"),
        }
    }
}

/// For each point, `base` plus its values is its prediction on `scale`, whatever the method.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shap {
    pub method: Method,
    pub scale: Scale,
    pub base: f64,
    pub points: Points,
    /// One row per point, one value per variable.
    pub values: Points,
    /// The values' standard errors, which are 0 for an exact method.
    pub errors: Points,
}

impl Shap {
    /// As [`Self::of_predictor`], but exact for trees whatever the budget.
    pub fn of_model(model: &Model, observations: &Observations, points: Points, budget: usize, seed: u64) -> Self {
        let Model::Trees(trees) = model else { return Self::of_predictor(model, observations, points, budget, seed) };
        let (base, values) = tree_shap::explain(trees, &points);
        Self::exact(Method::Trees, trees.scale, base, points, values)
    }

    /// Spends about `budget` predictions on each point: on every coalition if that is enough, or else on sampling.
    pub fn of_predictor(
        predictor: &dyn Predictor,
        observations: &Observations,
        points: Points,
        budget: usize,
        seed: u64,
    ) -> Self {
        let width = points.width();
        let affordable = budget.checked_shr(width as u32).unwrap_or(0);
        if affordable >= ENUMERATED_ROWS.0 {
            let background = Background::new(predictor, observations, affordable.min(ENUMERATED_ROWS.1));
            let values = Points::from_rows(width, points.rows().map(|point| background.enumerate(point)));
            let method = Method::Enumeration { background: background.rows.len() };
            return Self::exact(method, Scale::Probability, background.mean(), points, values);
        }
        let draws = (budget / width.max(1)).clamp(DRAWS.0, DRAWS.1);
        let background = Background::new(predictor, observations, draws);
        let draws = draws.next_multiple_of(background.rows.len());
        let (mut values, mut errors) = (Points::new(width), Points::new(width));
        for point in points.rows() {
            let (mean, error): (Vec<f64>, Vec<f64>) = background.sample(point, draws, seed).unzip();
            values.push(&mean);
            errors.push(&error);
        }
        Self {
            method: Method::Sampling { draws },
            scale: Scale::Probability,
            base: background.mean(),
            points,
            values,
            errors,
        }
    }

    fn exact(method: Method, scale: Scale, base: f64, points: Points, values: Points) -> Self {
        let errors = Points::from_rows(points.width(), std::iter::repeat_n(&vec![0.0; points.width()], points.len()));
        Self { method, scale, base, points, values, errors }
    }

    /// Each variable's mean absolute value.
    pub fn importance(&self) -> Vec<f64> {
        let total = |variable| self.values.rows().fold(0.0, |sum, values| sum + f64::abs(values[variable]));
        (0..self.values.width()).map(|variable: usize| total(variable) / self.values.len().max(1) as f64).collect()
    }

    /// The root mean square of the standard errors.
    pub fn error(&self) -> f64 {
        let squares = self.errors.rows().flatten().fold(0.0, |sum, error| sum + error * error);
        (squares / (self.errors.len() * self.errors.width()).max(1) as f64).sqrt()
    }

    /// Takes in further points that were explained alike.
    pub(crate) fn join(mut self, other: Self) -> Self {
        for (own, more) in
            [(&mut self.points, other.points), (&mut self.values, other.values), (&mut self.errors, other.errors)]
        {
            more.rows().for_each(|row| own.push(row));
        }
        self
    }
}

/// The rows that stand in for absent variables.
struct Background<'a> {
    predictor: &'a dyn Predictor,
    rows: Points,
    probabilities: Vec<f64>,
}

impl<'a> Background<'a> {
    /// Rows spread evenly through the order of their predictions, so that a few have nearly the mean of all.
    fn new(predictor: &'a dyn Predictor, observations: &Observations, count: usize) -> Self {
        let mut candidates = observations.select(spread_rows(observations.len(), MOST_CANDIDATES)).points();
        if candidates.is_empty() {
            // What was learnt from no rows is the same everywhere.
            candidates.push(&vec![0.0; candidates.width()]);
        }
        let order = argsort(&predictor.probabilities(&candidates));
        let rows = Points::from_rows(
            candidates.width(),
            spread_rows(order.len(), count).map(|rank| candidates.row(order[rank])),
        );
        Self { predictor, probabilities: predictor.probabilities(&rows), rows }
    }

    fn mean(&self) -> f64 {
        Spread::of(&self.probabilities).mean
    }

    fn enumerate(&self, point: &[f64]) -> Vec<f64> {
        let width = point.len();
        // Shapley's weight of joining a coalition of `size` others: size! (width - 1 - size)! / width!
        let weight =
            |size: usize| (1..=size).fold(1.0 / width as f64, |weight, k| weight * k as f64 / (width - k) as f64);
        let (mut values, mut mixed) = (vec![0.0; width], self.rows.clone());
        for coalition in 0..1_usize << width {
            let is_member = |variable: usize| coalition >> variable & 1 == 1;
            for (index, row) in self.rows.rows().enumerate() {
                let mix = |(variable, value): (usize, &mut f64)| {
                    *value = if is_member(variable) { point } else { row }[variable]
                };
                mixed.row_mut(index).iter_mut().enumerate().for_each(mix);
            }
            let worth = self.predictor.probabilities(&mixed).iter().sum::<f64>() / mixed.len() as f64;
            let size = coalition.count_ones() as usize;
            for (variable, value) in values.iter_mut().enumerate() {
                *value += worth * if is_member(variable) { weight(size - 1) } else { -weight(size) };
            }
        }
        values
    }

    /// Each variable's value and standard error. A draw turns a background row into the point, one variable at a time
    /// in a random order, so it serves every variable at once; and the rows take equal turns, so the values add up.
    fn sample(&self, point: &[f64], draws: usize, seed: u64) -> impl Iterator<Item = (f64, f64)> {
        let (width, mut random) = (point.len(), stream(seed, "shap", 0));
        let (mut order, mut turns, mut walks): (Vec<usize>, _, _) =
            ((0..width).collect(), Vec::new(), Points::new(width));
        for draw in 0..draws {
            let mut mixed = self.rows.row(draw % self.rows.len()).to_vec();
            order.shuffle(&mut random);
            for &variable in &order {
                mixed[variable] = point[variable];
                walks.push(&mixed);
            }
            turns.extend_from_slice(&order);
        }
        let (probabilities, mut contributions) = (self.predictor.probabilities(&walks), vec![Vec::new(); width]);
        for (step, &variable) in turns.iter().enumerate() {
            let before = if step % width == 0 {
                self.probabilities[step / width % self.rows.len()]
            } else {
                probabilities[step - 1]
            };
            contributions[variable].push(probabilities[step] - before);
        }
        contributions.into_iter().map(move |own| {
            let Spread { mean, deviation } = Spread::of(&own);
            (mean, deviation / (draws as f64).sqrt())
        })
    }
}
