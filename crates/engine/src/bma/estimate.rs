//! What the chains' records say about the posterior, and how surely.

use std::collections::BTreeMap;

use super::chain::{Draw, Record};
use super::model::Model;
use crate::numeric::{axpy, dot, log_add_exp};

pub struct Estimate {
    pub inclusion: Vec<f64>,
    /// The standard error of each, from how far the chains disagree.
    pub errors: Vec<f64>,
    pub by_chain: Vec<Vec<f64>>,
    /// Each draw's importance weight, chain after chain. They sum to 1.
    pub weights: Vec<f64>,
    /// The log of their mean before that.
    mean_excess: f64,
}

pub fn draws(records: &[Record]) -> impl Iterator<Item = &Draw> {
    records.iter().flat_map(|record| &record.draws)
}

impl Estimate {
    /// The many cheap scans give the inclusion under the chains' target, and the weighted draws only its correction,
    /// which has little variance when the weights are near each other. All the records are of one length.
    pub fn new(records: &[Record]) -> Self {
        let top = draws(records).fold(f64::NEG_INFINITY, |top, draw| draw.excess.max(top));
        let mut weights: Vec<f64> = draws(records).map(|draw| libm::exp(draw.excess - top)).collect();
        let (total, count) = (weights.iter().sum::<f64>(), weights.len() as f64);
        weights.iter_mut().for_each(|weight| *weight /= total);

        let chains = records.len() as f64;
        let mean = |rows: &[Vec<f64>]| {
            let mut mean = vec![0.0; rows[0].len()];
            rows.iter().for_each(|row| axpy(1.0 / chains, row, &mut mean));
            mean
        };
        let scanned = |record: &Record| record.inclusion.iter().map(|sum| sum / record.visits.len() as f64).collect();
        let mut by_chain: Vec<Vec<f64>> = records.iter().map(scanned).collect();
        let uncorrected = mean(&by_chain);
        for ((chain, record), weights) in by_chain.iter_mut().zip(records).zip(weights.chunks(records[0].draws.len())) {
            let mut surplus = 0.0;
            for (draw, weight) in record.draws.iter().zip(weights) {
                let extra = chains * (weight - 1.0 / count);
                draw.model.variables().for_each(|variable| chain[variable] += extra);
                surplus += extra;
            }
            axpy(-surplus, &uncorrected, chain);
        }
        let mut inclusion = mean(&by_chain);
        let error = |(variable, mean): (usize, &f64)| {
            let squares: f64 = by_chain.iter().map(|chain| (chain[variable] - mean) * (chain[variable] - mean)).sum();
            (squares / (chains * (chains - 1.0))).sqrt()
        };
        let errors = inclusion.iter().enumerate().map(error).collect();
        by_chain.iter_mut().chain([&mut inclusion]).flatten().for_each(|share| *share = share.clamp(0.0, 1.0));
        Self { inclusion, errors, by_chain, weights, mean_excess: top + libm::log(total / count) }
    }

    pub fn error(&self) -> f64 {
        self.errors.iter().fold(0.0, |most, &error| error.max(most))
    }

    /// The share of the draws' worth that their weights leave.
    pub fn efficiency(&self) -> f64 {
        1.0 / (dot(&self.weights, &self.weights) * self.weights.len() as f64)
    }

    /// The log of the sum of all scores, by capture and recapture: the mass of the models that half of the chains
    /// visited, over the share of its time that the other half spent in them.
    pub fn mass(&self, records: &[Record]) -> f64 {
        let mut models = BTreeMap::<Model, (f64, [u32; 2])>::new();
        for (chain, record) in records.iter().enumerate() {
            record
                .visits
                .iter()
                .for_each(|&(model, score)| models.entry(model).or_insert((score, [0; 2])).1[chain % 2] += 1);
        }
        let (mut marked, mut recaptures) = (f64::NEG_INFINITY, 0);
        for (score, visits) in models.into_values() {
            let both = visits[0] > 0 && visits[1] > 0;
            marked = log_add_exp(marked, score + f64::from(both) * std::f64::consts::LN_2);
            recaptures += u32::from(both) * (visits[0] + visits[1]);
        }
        let half = (records.len() * records[0].visits.len() / 2) as f64;
        marked - libm::log(f64::from(recaptures.max(1)) / half) + self.mean_excess
    }
}
