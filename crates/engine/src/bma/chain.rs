//! A Markov chain over models, which moves on the expansion and so touches a row only to fit where it stands.

use std::collections::BTreeMap;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::design::Design;
use super::expansion::Expansion;
use super::fitter::{Fit, Fitter, Precision};
use super::model::Model;
use super::prior::Tally;
use crate::numeric::sigmoid;
use crate::random::{Random, stream};

/// An exact chain trusts the expansion's log odds only this far, so that a poor one cannot hide a good model.
const TRUST: f64 = 4.0;

/// A draw's score errs by a small part of this.
pub const DRAW_PRECISION: Precision = Precision::Within(0.03);

/// A model, with the expansion swept to it.
pub struct Chain<'a> {
    fitter: &'a Fitter,
    expansion: Expansion,
    model: Model,
    tally: Tally,
}

impl<'a> Chain<'a> {
    pub fn new(fitter: &'a Fitter, model: Model) -> Self {
        let mut expansion = fitter.expansion.clone();
        expansion.flip(fitter.columns(model));
        Self { fitter, expansion, model, tally: fitter.prior.tally(model) }
    }

    /// The model that taking the best single change again and again leads to.
    pub fn summit(fitter: &Fitter, start: Model) -> Model {
        let mut chain = Chain::new(fitter, start);
        for _ in 0..3 * fitter.prior.free.len() {
            let changes = fitter.prior.free.iter().map(|&variable| (chain.change(&[variable]), variable));
            match changes.filter(|(change, _)| *change > 1e-9).max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, variable)) => chain.flip(&[variable]),
                None => break,
            }
        }
        chain.model
    }

    /// The expansion's idea of the model's score.
    fn score(&self) -> f64 {
        let price: f64 = self.model.variables().map(|variable| self.fitter.price_of(variable)).sum();
        self.fitter.shrinkage() * self.expansion.log_likelihood() - price + self.fitter.prior.log_odds(self.tally)
    }

    /// Its idea of what flipping the variables adds to the log evidence.
    pub fn evidence_change(&self, variables: &[usize]) -> f64 {
        let spans = &self.fitter.spans;
        let gain = match *variables {
            [a] if spans[a].len() == 1 => self.expansion.gain(&[spans[a].start]),
            [a, b] if spans[a].len() + spans[b].len() == 2 => self.expansion.gain(&[spans[a].start, spans[b].start]),
            _ => self.expansion.gain(&variables.iter().flat_map(|&index| spans[index].clone()).collect::<Vec<_>>()),
        };
        let refund =
            |&variable: &usize| self.fitter.price_of(variable) * if self.model.has(variable) { 1.0 } else { -1.0 };
        self.fitter.shrinkage() * gain + variables.iter().map(refund).sum::<f64>()
    }

    fn tally_after(&self, variables: &[usize]) -> Tally {
        variables.iter().fold(self.tally, |tally, &index| self.fitter.prior.moved(tally, index, !self.model.has(index)))
    }

    fn change(&self, variables: &[usize]) -> f64 {
        let prior = &self.fitter.prior;
        self.evidence_change(variables) + prior.log_odds(self.tally_after(variables)) - prior.log_odds(self.tally)
    }

    fn flip(&mut self, variables: &[usize]) {
        self.expansion.flip(variables.iter().flat_map(|&variable| self.fitter.spans[variable].clone()));
        self.tally = self.tally_after(variables);
        self.model = self.model.flipped(variables);
    }
}

/// What a chain's stationary distribution is.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// The posterior under the expansion. Each draw is fitted, and weighted by how far off that was.
    Expanded { scans_per_draw: usize },
    /// The posterior itself, among the models that score at least `floor`, by delayed acceptance.
    Exact { floor: f64 },
}

/// A stretch of one chain, to run as a task.
#[derive(Serialize, Deserialize)]
pub struct Leg {
    pub start: Model,
    pub target: Target,
    /// Scans to make on the expansion before anything is recorded.
    pub burn_in: usize,
    pub draws: usize,
    /// The pairs that swaps favour.
    pub partners: Vec<[usize; 2]>,
    pub seed: u64,
    pub stream: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Draw {
    pub model: Model,
    pub score: f64,
    /// The log of its importance weight.
    pub excess: f64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// The model after each scan, with its score under the chain's target.
    pub visits: Vec<(Model, f64)>,
    /// By variable, the sum over the scans of its probability given the others.
    pub inclusion: Vec<f64>,
    pub draws: Vec<Draw>,
    pub work: f64,
}

struct Run<'a> {
    design: &'a Design,
    chain: Chain<'a>,
    random: Random,
    fits: BTreeMap<Model, Fit>,
    record: Record,
}

impl Leg {
    /// Returns the record, and the fit of each model drawn.
    pub fn run(&self, design: &Design, fitter: &Fitter) -> (Record, Vec<Fit>) {
        let (chain, random) = (Chain::new(fitter, self.start), stream(self.seed, "models", self.stream));
        let record = Record { inclusion: vec![0.0; fitter.spans.len()], ..Record::default() };
        let mut run = Run { design, chain, random, fits: BTreeMap::new(), record };
        (0..self.burn_in).for_each(|_| run.scan(&self.partners, None));
        run.record.inclusion.fill(0.0);
        let (scans, floor) = match self.target {
            Target::Expanded { scans_per_draw } => (scans_per_draw, None),
            Target::Exact { floor } => (1, Some(floor)),
        };
        for _ in 0..self.draws {
            let mut believed = 0.0;
            for _ in 0..scans {
                run.scan(&self.partners, floor);
                believed = if floor.is_some() { run.exact_score() } else { run.chain.score() };
                run.record.visits.push((run.chain.model, believed));
            }
            let score = run.exact_score();
            run.record.draws.push(Draw { model: run.chain.model, score, excess: score - believed });
        }
        let drawn = run.record.draws.iter().filter_map(|draw| run.fits.remove(&draw.model)).collect();
        (run.record, drawn)
    }
}

/// The work of a scan that fits nothing.
pub fn scan_work(columns: usize) -> f64 {
    let columns = columns as f64;
    200.0 + 40.0 * columns + 0.03 * columns * columns * columns
}

impl Run<'_> {
    /// Offers each variable the chance to flip, then tries swaps, which let correlated variables trade places.
    fn scan(&mut self, partners: &[[usize; 2]], floor: Option<f64>) {
        let prior = &self.chain.fitter.prior;
        for &variable in &prior.free {
            let was_in = self.chain.model.has(variable);
            let chance = self.offer(&[variable], floor);
            self.record.inclusion[variable] += match floor {
                Some(_) => f64::from(self.chain.model.has(variable)),
                None if was_in => 1.0 - chance,
                None => chance,
            };
        }
        prior.base.variables().for_each(|variable| self.record.inclusion[variable] += 1.0);
        for turn in 0..partners.len() / 2 {
            let [a, b] = match turn % 4 {
                3 => [(); 2].map(|()| prior.free[self.pick(prior.free.len())]),
                _ => partners[self.pick(partners.len())],
            };
            if self.chain.model.has(a) != self.chain.model.has(b) {
                self.offer(&if self.chain.model.has(a) { [a, b] } else { [b, a] }, floor);
            }
        }
        self.record.work += scan_work(self.design.columns);
    }

    fn pick(&mut self, count: usize) -> usize {
        self.random.random_range(0..count as u32) as usize
    }

    /// Flips the variables with the probability that the expansion gives the result beside the present model, and
    /// returns that probability. An exact chain then makes Metropolis's test on what the expansion got wrong.
    fn offer(&mut self, variables: &[usize], floor: Option<f64>) -> f64 {
        let mut change = self.chain.change(variables);
        if floor.is_some() && change > f64::NEG_INFINITY {
            change = change.clamp(-TRUST, TRUST);
        }
        // This also turns down a change that rounding has made no number.
        let chance = if change > -25.0 { sigmoid(change) } else { return 0.0 };
        if self.random.random::<f64>() < chance {
            let before = floor.map(|floor| (self.exact_score(), floor));
            self.chain.flip(variables);
            if let Some((before, floor)) = before {
                let after = self.exact_score();
                let accepted = after >= floor && self.random.random::<f64>() < libm::exp(after - before - change);
                if !accepted {
                    variables.iter().rev().for_each(|&variable| self.chain.flip(&[variable]));
                }
            }
        }
        chance
    }

    fn exact_score(&mut self) -> f64 {
        let Chain { fitter, ref expansion, model, .. } = self.chain;
        let fit = self.fits.entry(model).or_insert_with(|| {
            let columns = fitter.columns(model);
            let fit = fitter.fit_from(self.design, model, &columns, expansion.current(&columns), DRAW_PRECISION);
            self.record.work += fit.work;
            fit
        });
        fit.score
    }
}
