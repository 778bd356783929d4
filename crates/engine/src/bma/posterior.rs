//! What a search found, turned into a summary and a predictor.

use std::f64::consts::SQRT_2;

use statrs::function::erf::erfc_inv;

use super::average::thin;
use super::encoding::Contrast;
use super::fitter::Fit;
use super::study::Study;
use super::{Average, ChainTrace, Coefficient, Search, SizeShare, Slab, Summary, VariableSummary};
use crate::numeric::{Symmetric, argsort_descending, normal_cdf};
use crate::predictor::Interval;

/// A summary lists this many models.
const LISTED: usize = 1024;
/// A predictor averages about this many at most.
const PREDICTING: usize = 2048;

pub struct Posterior {
    pub search: Search,
    pub fits: Vec<Fit>,
    /// The fits to average, by index, with weights that sum to 1.
    pub members: Vec<(usize, f64)>,
    /// The log of the sum of every model's prior times evidence.
    pub mass: f64,
    pub inclusion: Vec<f64>,
    pub errors: Vec<f64>,
    pub sizes: Vec<f64>,
    pub chains: Vec<ChainTrace>,
}

impl Posterior {
    /// From every model that counts, of which those more than `window` under the best are left out.
    pub fn exact(study: &Study, mut fits: Vec<Fit>, fitted: usize, window: f64) -> Self {
        let best = fits.iter().fold(f64::NEG_INFINITY, |best, fit| fit.score.max(best));
        fits.retain(|fit| fit.score >= best - window);
        let weights: Vec<f64> = fits.iter().map(|fit| libm::exp(fit.score - best)).collect();
        let total: f64 = weights.iter().sum();
        let members: Vec<_> = argsort_descending(&weights).into_iter().map(|at| (at, weights[at] / total)).collect();
        let (errors, mut sizes) = (vec![0.0; study.encodings.len()], vec![0.0; study.full.size() + 1]);
        members.iter().for_each(|&(index, weight)| sizes[fits[index].model.size()] += weight);
        let search = Search::Exhaustive { models: libm::exp2(study.fitter.prior.free.len() as f64), fitted };
        let (mass, inclusion) = (best + libm::log(total), shares(study, &fits, &members));
        Self { search, fits, members, mass, inclusion, errors, sizes, chains: vec![] }
    }

    pub fn summarise(&self, study: &Study) -> (Summary, Average) {
        let moments = Moments::new(study, &self.fits, &self.members);
        let (prior_sizes, priors) = study.fitter.prior.marginals();
        let (shares, columns) = (shares(study, &self.fits, &self.members), study.design.columns);
        let mut whole = None;
        let mut variables = vec![];
        for (index, span) in study.fitter.spans.iter().enumerate() {
            let (inclusion, mut coefficients) = (self.inclusion[index], vec![]);
            if !span.is_empty() {
                // A variable that no member has takes its slab from the full model.
                let (moments, share) = match shares[index] {
                    share if share > 0.0 => (&moments, share),
                    _ => (&*whole.get_or_insert_with(|| Moments::expanded(study)), 1.0),
                };
                let contrasts = study.encodings[index].contrasts(span.start, columns);
                coefficients.extend(contrasts.iter().map(|contrast| moments.coefficient(contrast, share, inclusion)));
            }
            variables.push(VariableSummary {
                inclusion,
                prior: priors[index],
                error: self.errors[index],
                coefficients,
            });
        }
        let ranking = argsort_descending(&self.fits.iter().map(|fit| fit.score).collect::<Vec<_>>());
        let size = |(&posterior, prior)| SizeShare { posterior, prior };
        let summary = Summary {
            observations: study.design.rows,
            satisfied: study.satisfied,
            search: self.search,
            intercept: moments.coefficient(&Contrast::intercept(&study.encodings, columns), 1.0, 1.0),
            median_model: (0..variables.len()).filter(|&index| variables[index].inclusion > 0.5).collect(),
            variables,
            models: ranking.iter().take(LISTED).map(|&index| study.ranked(&self.fits[index], self.mass)).collect(),
            sizes: self.sizes.iter().zip(prior_sizes).map(size).collect(),
            chains: self.chains.clone(),
            notes: study.notes.clone(),
        };
        (summary, moments.average(study, &self.fits, &thin(&self.members, PREDICTING)))
    }
}

/// The weight of the members that have each variable.
fn shares(study: &Study, fits: &[Fit], members: &[(usize, f64)]) -> Vec<f64> {
    let mut shares = vec![0.0; study.encodings.len()];
    for &(index, weight) in members {
        fits[index].model.variables().for_each(|variable| shares[variable] = f64::min(shares[variable] + weight, 1.0));
    }
    shares
}

/// One model as a predictor.
pub fn alone(study: &Study, fit: &Fit) -> Average {
    Moments::of(study, fit).average(study, std::slice::from_ref(fit), &[(0, 1.0)])
}

/// The posterior means of the standardised coefficients, and of their products.
pub struct Moments {
    first: Vec<f64>,
    second: Symmetric,
}

impl Moments {
    fn new(study: &Study, fits: &[Fit], members: &[(usize, f64)]) -> Self {
        let mut moments = Self::zeros(study.design.columns);
        for &(index, weight) in members {
            let (fit, columns) = (&fits[index], study.fitter.columns(fits[index].model));
            match &fit.covariance {
                Some(covariance) => moments.add(weight, &columns, &fit.beta, covariance),
                None => moments.add(weight, &columns, &fit.beta, &study.fitter.expansion.covariance(&columns)),
            }
        }
        moments
    }

    pub fn of(study: &Study, fit: &Fit) -> Self {
        Self::new(study, std::slice::from_ref(fit), &[(0, 1.0)])
    }

    /// Those of the full model, on the expansion.
    fn expanded(study: &Study) -> Self {
        let (mut moments, columns) = (Self::zeros(study.design.columns), study.fitter.columns(study.full));
        let (beta, covariance) = study.fitter.expansion.solve(&columns);
        moments.add(1.0, &columns, &beta, &covariance);
        moments
    }

    fn zeros(columns: usize) -> Self {
        Self { first: vec![0.0; columns], second: Symmetric::zeros(columns) }
    }

    fn add(&mut self, weight: f64, columns: &[usize], beta: &[f64], covariance: &Symmetric) {
        for (index, &row) in columns.iter().enumerate() {
            self.first[row] += weight * beta[index];
            let sums = &mut self.second[row];
            for ((&column, other), within) in columns.iter().zip(beta).zip(&covariance[index]) {
                sums[column] += weight * (within + beta[index] * other);
            }
        }
    }

    /// A coefficient's posterior among the members that have it, whose weight is `share`.
    pub fn slab(&self, contrast: &Contrast, share: f64) -> Slab {
        let mean = contrast.of(&self.first) / share;
        let variance = self.second.form(&contrast.weights) / share - mean * mean;
        Slab { mean: mean / contrast.scale, sd: variance.max(1e-30).sqrt() / contrast.scale }
    }

    fn coefficient(&self, contrast: &Contrast, share: f64, inclusion: f64) -> Coefficient {
        let slab = self.slab(contrast, share);
        let sd = libm::hypot(slab.sd, slab.mean * (1.0 - inclusion).sqrt()) * inclusion.sqrt();
        let lower = lower_bound(slab.mean, slab.sd, inclusion);
        let interval = Interval { lower, upper: 0.0 - lower_bound(-slab.mean, slab.sd, inclusion) };
        Coefficient { level: contrast.level, mean: inclusion * slab.mean, sd, interval, scale: contrast.scale, slab }
    }

    fn average(mut self, study: &Study, fits: &[Fit], members: &[(usize, f64)]) -> Average {
        let spread = |&(index, weight): &(usize, f64)| (weight, study.fitter.spread(&fits[index], self.first.len()));
        let models: Vec<_> = members.iter().map(spread).collect();
        self.second.add_outer(-1.0, &self.first, &self.first);
        Average::new(&study.encodings, &models, self.first, self.second)
    }
}

/// The 2.5% quantile of a normal slab that has weight `inclusion`, beside a spike at zero that has the rest.
fn lower_bound(mean: f64, sd: f64, inclusion: f64) -> f64 {
    const TAIL: f64 = 0.025;
    let (negative, spike) = (inclusion * normal_cdf(-mean / sd), 1.0 - inclusion);
    let from_slab = if negative > TAIL {
        TAIL
    } else if negative + spike >= TAIL {
        return 0.0;
    } else {
        TAIL - spike
    };
    mean - sd * SQRT_2 * erfc_inv(2.0 * from_slab / inclusion)
}
