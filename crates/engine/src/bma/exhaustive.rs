//! Every model, by branch and bound.
//!
//! A branch is a model together with its subsets that drop only later variables. None of those fits better than the
//! model itself, which bounds the branch's mass. The search ends when the bounds of all unopened branches sum to a
//! negligible share of the mass found.

use super::chain::Chain;
use super::fitter::{Fit, Precision};
use super::model::Model;
use super::posterior::Posterior;
use super::prior::Completions;
use super::study::Study;
use crate::job::Pool;
use crate::numeric::{argsort, argsort_descending, log_add_exp};

/// The share of the posterior that may be skipped.
const NEGLIGIBLE: f64 = 1e-6;

/// A variable is beyond doubt if dropping it from the full model loses this much log posterior.
const DECISIVE: f64 = 16.0;

/// The order in which variables are decided, and the size of the task.
pub struct Outlook {
    /// The free variables, those that the full model would miss most first, so that large branches close early.
    order: Vec<usize>,
    pub doubtful: usize,
    pub work: f64,
}

impl Outlook {
    pub fn new(study: &Study) -> Self {
        let (free, full) = (&study.fitter.prior.free, Chain::new(&study.fitter, study.full));
        let losses: Vec<f64> = free.iter().map(|&variable| -full.evidence_change(&[variable])).collect();
        let doubtful = losses.iter().filter(|&&loss| loss < DECISIVE).count();
        let columns = study.fitter.columns(study.full).len() - doubtful / 2;
        // Few rows and a penalty both mean more passes, and then the algebra costs as much as they do.
        let passes = if study.fitter.ridge > 0.0 { 4.0 } else { 1.0 };
        let per_fit = study.design.work(columns, study.fitter.g.is_some()) + 0.5 * (columns as f64).powi(3);
        let order = argsort_descending(&losses).into_iter().map(|index| free[index]).collect();
        Self { order, doubtful, work: libm::exp2(doubtful as f64) * passes * per_fit }
    }
}

struct Branch {
    model: Model,
    /// How many variables of the order are decided.
    decided: usize,
    /// On the log of its mass.
    bound: f64,
}

/// Returns nothing if that takes more than `most_fits`.
pub async fn search(
    study: &mut Study,
    outlook: &Outlook,
    most_fits: usize,
    window: f64,
    pool: &impl Pool,
) -> Option<Posterior> {
    // A good model sets the scale for what is negligible, and is the best place to expand about.
    let good = study.fit(Chain::summit(&study.fitter, study.fitter.prior.base), Precision::Within(0.01));
    study.recentre(&study.fitter.spread(&good, study.design.columns), pool).await;

    let completions = study.fitter.prior.completions(&outlook.order, |variable| study.fitter.price_of(variable));
    let mut unopened = vec![Branch { model: study.full, decided: 0, bound: f64::INFINITY }];
    let (mut fits, mut mass, mut fitted) = (vec![], f64::NEG_INFINITY, 0);
    // Among very many models each covariance counts for little, and keeping them all would take too much memory.
    let covariance_above = 5e-6 * libm::exp2(outlook.doubtful.saturating_sub(14) as f64);
    loop {
        let scale = mass.max(good.score - 0.01);
        let opened = take_weighty(&mut unopened, scale);
        if opened.is_empty() {
            return Some(Posterior::exact(study, fits, fitted, window));
        }
        let before = fitted;
        fitted += opened.len();
        if fitted > most_fits {
            return None;
        }
        let share = |count: usize| (count as f64 / libm::exp2(outlook.doubtful as f64)).min(1.0);
        pool.stage("Fitting models", 0.1 + 0.9 * share(before)..0.1 + 0.9 * share(fitted));
        let models: Vec<Model> = opened.iter().map(|branch| branch.model).collect();
        let found = study.fit_all(&models, Precision::Share { mass: scale, covariance_above }, pool).await;
        for (branch, fit) in opened.iter().zip(found) {
            divide(study, &outlook.order, &completions, branch.decided, &fit, &mut unopened);
            if fit.score > scale - 40.0 {
                mass = log_add_exp(mass, fit.score);
                fits.push(fit);
            }
        }
    }
}

/// Takes out the branches to open next: none if all together are negligible beside `mass`, or else all but the lightest.
fn take_weighty(unopened: &mut Vec<Branch>, mass: f64) -> Vec<Branch> {
    let shares: Vec<f64> = unopened.iter().map(|branch| libm::exp(branch.bound - mass)).collect();
    if shares.iter().sum::<f64>() <= NEGLIGIBLE {
        return vec![];
    }
    // Half of the allowance is kept for the branches that opening these will reveal.
    let light: Vec<f64> = shares.iter().copied().filter(|&share| share < NEGLIGIBLE).collect();
    let mut left = 0.0;
    let cut = argsort(&light).into_iter().map(|index| light[index]).find(|share| {
        left += share;
        left > 0.5 * NEGLIGIBLE
    });
    let mut shares = shares.into_iter();
    unopened.extract_if(.., |_| !shares.next().is_some_and(|share| share < cut.unwrap_or(NEGLIGIBLE))).collect()
}

/// Adds a branch for each undecided variable that could be the next to leave a fitted model.
fn divide(study: &Study, order: &[usize], completions: &Completions, decided: usize, fit: &Fit, out: &mut Vec<Branch>) {
    let (fitter, kept) = (&study.fitter, fit.model.flipped(&order[decided..]));
    let mut tally = fitter.prior.tally(kept);
    let mut ceiling = fit.ceiling - kept.variables().map(|variable| fitter.price_of(variable)).sum::<f64>();
    for (position, &variable) in order.iter().enumerate().skip(decided) {
        let bound = ceiling + completions.after(position + 1, tally);
        if bound > f64::NEG_INFINITY {
            out.push(Branch { model: fit.model.flipped(&[variable]), decided: position + 1, bound });
        }
        tally = fitter.prior.moved(tally, variable, true);
        ceiling -= fitter.price_of(variable);
    }
}
