//! Fitting one model, as closely as its weight deserves, and scoring it.

use std::f64::consts::LN_2;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::design::Design;
use super::expansion::Expansion;
use super::model::Model;
use super::newton::Ascent;
use super::prior::Prior;
use crate::numeric::{Symmetric, dot};

/// Everything but the rows that it takes to score a model. It travels with each task.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fitter {
    /// Each variable's columns of the design. Those of a variable that was left out are none.
    pub spans: Vec<Range<usize>>,
    pub prior: Prior,
    /// What a column costs in log evidence.
    pub price: f64,
    pub g: Option<f64>,
    /// The precision of the penalty on each standardised coefficient, or 0.
    pub ridge: f64,
    /// Unswept.
    pub expansion: Expansion,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Fit {
    pub model: Model,
    pub log_likelihood: f64,
    /// The log of prior times evidence.
    pub score: f64,
    /// No subset of the model has more log evidence than this, before the price of its columns.
    pub ceiling: f64,
    /// For the model's own columns.
    pub beta: Vec<f64>,
    /// Only where it is exact.
    pub covariance: Option<Symmetric>,
    pub work: f64,
}

/// How closely to fit.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Precision {
    /// To the last digits, with the covariance.
    Full,
    /// Until the log-likelihood has less than this to gain.
    Within(f64),
    /// To about a millionth of any average over models whose scores sum, in logs, to `mass`.
    Share { mass: f64, covariance_above: f64 },
}

impl Precision {
    /// The gain to stop under at a score, and whether the covariance is wanted.
    fn demand(self, score: f64) -> (f64, bool) {
        match self {
            Self::Full => (1e-13, true),
            Self::Within(gain) => (gain, false),
            Self::Share { mass, covariance_above } => match libm::exp((score - mass).min(0.0)) {
                // The covariance is taken one step short of the maximum, so it errs by the root of the gain.
                weight if weight > covariance_above => ((3e-10 / (weight * weight)).min(0.01), true),
                weight => ((2e-7 / weight).min(0.5), false),
            },
        }
    }
}

impl Fitter {
    /// The intercept's column, then each variable's.
    pub fn columns(&self, model: Model) -> Vec<usize> {
        let mut columns = Vec::with_capacity(model.size() + 4);
        columns.push(0);
        model.variables().for_each(|variable| columns.extend(self.spans[variable].clone()));
        columns
    }

    /// What a variable costs in log evidence.
    pub fn price_of(&self, variable: usize) -> f64 {
        self.price * self.spans[variable].len() as f64
    }

    /// The factor by which the g-prior draws the coefficients toward zero.
    pub fn shrinkage(&self) -> f64 {
        self.g.map_or(1.0, |g| g / (1.0 + g))
    }

    /// A fit's coefficients for every one of so many columns.
    pub fn spread(&self, fit: &Fit, columns: usize) -> Vec<f64> {
        let mut all = vec![0.0; columns];
        self.columns(fit.model).iter().zip(&fit.beta).for_each(|(&column, &beta)| all[column] = beta);
        all
    }

    pub fn fit(&self, design: &Design, model: Model, precision: Precision) -> Fit {
        let columns = self.columns(model);
        self.fit_from(design, model, &columns, self.expansion.solve(&columns), precision)
    }

    /// [`Self::fit`], from a guess at the coefficients and their covariance.
    pub fn fit_from(
        &self,
        design: &Design,
        model: Model,
        columns: &[usize],
        (guess, covariance): (Vec<f64>, Symmetric),
        precision: Precision,
    ) -> Fit {
        let offset = self.prior.log_odds(self.prior.tally(model)) - self.price * (columns.len() - 1) as f64;
        let mut ascent = Ascent::new(guess, covariance, design.rows);
        let (mut view, mut work, mut keep_covariance) = (design.view(columns), 0.0, false);
        while !ascent.is_exhausted() {
            if ascent.advance(view.pass(&ascent.trial).penalised(&ascent.trial, self.ridge)) {
                let (mut tolerance, covariance) = precision.demand(ascent.summit().1 + offset);
                // The g-prior's evidence is made from the information, which errs by the root of the gain.
                if self.g.is_some() {
                    tolerance = (tolerance * tolerance).max(1e-13);
                }
                let last_needs_it = ascent.gain < tolerance && (covariance || self.g.is_some());
                if last_needs_it || ascent.gain >= tolerance && ascent.wants_information() {
                    ascent.inform(view.information().shifted(self.ridge));
                }
                keep_covariance = covariance && ascent.information.is_some();
                work += design.work(columns.len(), ascent.information.is_some());
                if ascent.gain < tolerance {
                    break;
                }
            }
        }
        let (beta, log_likelihood) = ascent.summit();
        let (mut beta, score) = (beta.to_vec(), self.evidence(&ascent) + offset);
        let mut ceiling = (ascent.value + 2.0 * ascent.gain).min(0.0);
        if let (Some(_), Some(information)) = (self.g, &ascent.information) {
            self.shrink(&mut beta, &mut ascent.covariance, &information[0]);
            // The entropy of the fitted probabilities bounds their variance, the intercept's information, from below.
            let least = ceiling * ceiling / (4.0 * LN_2 * LN_2 * design.rows as f64);
            ceiling -= 0.5 * libm::log(if self.ridge > 0.0 { self.ridge } else { least });
        }
        Fit {
            model,
            log_likelihood,
            score,
            ceiling,
            beta,
            covariance: keep_covariance.then_some(ascent.covariance),
            work,
        }
    }

    /// The log evidence before the price of the columns. The g-prior's is the Laplace form of Li and Clyde (2018).
    fn evidence(&self, ascent: &Ascent) -> f64 {
        let (beta, log_likelihood) = ascent.summit();
        let (Some(g), Some(information)) = (self.g, &ascent.information) else { return log_likelihood };
        let level = dot(&information[0], beta);
        let wald = information.form(beta) - level * level / information[0][0];
        log_likelihood - 0.5 * libm::log(information[0][0]) - 0.5 * wald / (1.0 + g)
    }

    /// The g-prior's posterior: the slopes shrink about the weighted centre of the data, where the log odds stay.
    fn shrink(&self, beta: &mut [f64], covariance: &mut Symmetric, intercept_information: &[f64]) {
        let (loss, total) = (1.0 - self.shrinkage(), intercept_information[0]);
        let level = dot(intercept_information, beta) / total;
        beta.iter_mut().for_each(|beta| *beta *= 1.0 - loss);
        beta[0] += loss * level;
        covariance.scale(1.0 - loss);
        covariance[0][0] += loss / total;
    }
}
