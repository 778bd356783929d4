//! The prior over models.

use serde::{Deserialize, Serialize};

use super::ModelPrior;
use super::model::Model;
use super::settings::bounded;
use crate::numeric::{axpy, log_add_exp, logit, sigmoid};

#[derive(Clone, Serialize, Deserialize)]
pub struct Prior {
    /// The variables that are in every model.
    pub base: Model,
    /// Those that may be in or out.
    pub free: Vec<usize>,
    /// No model has more variables than this.
    pub most: usize,
    /// By variable, the log odds of a free one that has a probability of its own. The others are *pooled*.
    own: Vec<Option<f64>>,
    /// The log prior of a model by how many pooled variables it has, with none at 0.
    by_count: Vec<f64>,
}

impl Prior {
    /// `own` holds each variable's own probability, if it has one, and `usable` those that can be in a model.
    pub fn new(shared: ModelPrior, own: &[Option<f64>], usable: &[usize], most: usize) -> Self {
        let (base, free): (Vec<usize>, Vec<usize>) = usable.iter().partition(|&&index| own[index] == Some(1.0));
        let pooled = free.iter().filter(|&&index| own[index].is_none()).count();
        let mut by_count = vec![0.0];
        for count in 0..pooled {
            let log_odds = match shared {
                ModelPrior::Uniform => 0.0,
                ModelPrior::Bernoulli { probability } => logit(bounded(probability, 1e-9, 1.0 - 1e-9, 0.5)),
                ModelPrior::BetaBinomial { alpha, beta } => {
                    let [alpha, beta] = [alpha, beta].map(|shape| bounded(shape, 1e-6, 1e9, 1.0));
                    libm::log((alpha + count as f64) / (beta + (pooled - count - 1) as f64))
                }
            };
            by_count.push(by_count[count] + log_odds);
        }
        let own = own.iter().map(|own| own.map(|own| if own < 1.0 { logit(own) } else { 0.0 })).collect();
        Self { base: Model::of(&base), free, most: most.max(base.len()), own, by_count }
    }

    /// The number of pooled variables in a model, and the log odds of its others.
    pub fn tally(&self, model: Model) -> Tally {
        model.variables().fold(Tally::default(), |tally, variable| self.moved(tally, variable, true))
    }

    /// A model's tally after a variable enters or leaves.
    pub fn moved(&self, mut tally: Tally, variable: usize, enters: bool) -> Tally {
        let change = if enters { 1 } else { -1 };
        tally.size = tally.size.wrapping_add_signed(change);
        match self.own[variable] {
            Some(log_odds) => tally.own += change as f64 * log_odds,
            None => tally.pooled = tally.pooled.wrapping_add_signed(change),
        }
        tally
    }

    /// The log prior odds over the smallest model.
    pub fn log_odds(&self, tally: Tally) -> f64 {
        if tally.size > self.most { f64::NEG_INFINITY } else { self.by_count[tally.pooled] + tally.own }
    }

    /// Sums the prior over the ways to finish a model, when each variable in `order` also pays its `price`.
    pub fn completions(&self, order: &[usize], price: impl Fn(usize) -> f64) -> Completions {
        let mut table = vec![self.by_count.clone()];
        for &variable in order.iter().rev() {
            let after = &table[table.len() - 1];
            let (shift, own) = self.own[variable].map_or((1, 0.0), |own| (0, own));
            let either = |(out, entered): (&f64, &f64)| log_add_exp(*out, entered + own - price(variable));
            table.push(after.iter().zip(&after[shift..]).map(either).collect());
        }
        table.reverse();
        Completions { table, most: self.most }
    }

    /// The prior probability of each model size, and of each variable.
    pub fn marginals(&self) -> (Vec<f64>, Vec<f64>) {
        let mut pooled = self.by_count.clone();
        let (count, mut ways) = (pooled.len() - 1, 0.0);
        for (chosen, weight) in pooled.iter_mut().enumerate().skip(1) {
            ways += libm::log((count + 1 - chosen) as f64 / chosen as f64);
            *weight += ways;
        }
        pooled.truncate(self.most - self.base.size() + 1);
        let top = pooled.iter().fold(f64::NEG_INFINITY, |top, &weight| weight.max(top));
        let pooled: Vec<f64> = pooled.iter().map(|weight| libm::exp(weight - top)).collect();
        let sizes = self.sizes(&pooled, None);
        let total = sizes.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let share = |(chosen, weight): (usize, &f64)| weight * chosen as f64 / count.max(1) as f64;
        let with_one_pooled: Vec<f64> = pooled.iter().enumerate().map(share).collect();
        let pooled_marginal = self.sizes(&with_one_pooled, None).iter().sum::<f64>() / total;

        let mut variables = vec![0.0; self.own.len()];
        self.base.variables().for_each(|variable| variables[variable] = 1.0);
        for &variable in &self.free {
            variables[variable] = match self.own[variable] {
                Some(_) => self.sizes(&pooled, Some(variable)).iter().sum::<f64>() / total,
                None => pooled_marginal,
            };
        }
        (sizes.iter().map(|weight| weight / total).collect(), variables)
    }

    /// The weight of each size among the models that have `required`, given that of each count of pooled variables.
    fn sizes(&self, pooled: &[f64], required: Option<usize>) -> Vec<f64> {
        let mut sizes = [&vec![0.0; self.base.size()], pooled].concat();
        sizes.resize(self.most.min(self.base.size() + self.free.len()) + 1, 0.0);
        for &variable in &self.free {
            let Some(probability) = self.own[variable].map(sigmoid) else { continue };
            let before = sizes.clone();
            let out = if required == Some(variable) { 0.0 } else { 1.0 - probability };
            sizes.iter_mut().for_each(|weight| *weight *= out);
            axpy(probability, &before[..before.len() - 1], &mut sizes[1..]);
        }
        sizes
    }
}

/// All that the prior needs to know of a model.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    size: usize,
    pooled: usize,
    own: f64,
}

/// By number of variables decided, then by number of pooled ones among those that are in.
pub struct Completions {
    table: Vec<Vec<f64>>,
    most: usize,
}

impl Completions {
    /// An upper bound on the log of the sum, once the first `decided` variables have given this tally.
    pub fn after(&self, decided: usize, tally: Tally) -> f64 {
        if tally.size > self.most { f64::NEG_INFINITY } else { self.table[decided][tally.pooled] + tally.own }
    }
}
