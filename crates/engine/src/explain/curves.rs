//! Individual conditional expectation (ICE) curves, their mean the partial dependence (PDP), and XDA's summary curves.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::numeric::axpy;
use crate::predictor::Predictor;
use crate::space::Points;

/// The most points on a numeric variable's curve.
pub const GRID_POINTS: usize = 100;

/// The product over the requirements of the ICE curves through a point (XDAv2's Algorithm 1).
pub fn summary_curve(predictors: &[Arc<dyn Predictor>], point: &[f64], variable: usize, values: &[f64]) -> Vec<f64> {
    trace(predictors, point, variable, values, |_, _| {})
}

/// Shows each requirement's ICE curve to `visit`, and returns their product.
fn trace(
    predictors: &[Arc<dyn Predictor>],
    point: &[f64],
    variable: usize,
    values: &[f64],
    mut visit: impl FnMut(usize, &[f64]),
) -> Vec<f64> {
    let (mut curve, mut product) = (vec![0.0; values.len()], vec![1.0; values.len()]);
    for (requirement, predictor) in predictors.iter().enumerate() {
        predictor.sweep(point, variable, values, 0.0, &mut curve);
        product.iter_mut().zip(&curve).for_each(|(product, p)| *product *= p);
        visit(requirement, &curve);
    }
    product
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curves {
    /// The mean of all rows' curves.
    pub mean: Vec<f64>,
    /// The curves of the rows that are shown.
    pub rows: Vec<Vec<f32>>,
}

/// How the requirements depend on one variable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dependence {
    pub grid: Vec<f64>,
    pub requirements: Vec<Curves>,
    pub summary: Curves,
    /// How many rows the means are taken over.
    pub rows: usize,
}

impl Dependence {
    /// The curves through `points`. Those of the rows in `shown` are kept.
    pub fn new(
        predictors: &[Arc<dyn Predictor>],
        points: &Points,
        shown: &[usize],
        variable: usize,
        grid: &[f64],
    ) -> Self {
        let mut summary = Curves { mean: vec![0.0; grid.len()], rows: vec![] };
        let mut requirements = vec![summary.clone(); predictors.len()];
        for (row, point) in points.rows().enumerate() {
            let show = shown.contains(&row);
            let record = |curves: &mut Curves, curve: &[f64]| {
                axpy(1.0 / points.len() as f64, curve, &mut curves.mean);
                curves.rows.extend(show.then(|| curve.iter().map(|&p| p as f32).collect()));
            };
            let product =
                trace(predictors, point, variable, grid, |index, curve| record(&mut requirements[index], curve));
            record(&mut summary, &product);
        }
        Self { grid: grid.into(), requirements, summary, rows: points.len() }
    }

    /// Takes in the curves of further rows.
    pub(crate) fn join(mut self, other: Self) -> Self {
        self.rows += other.rows;
        let share = other.rows as f64 / self.rows as f64;
        let own = self.requirements.iter_mut().chain([&mut self.summary]);
        for (own, more) in own.zip(other.requirements.into_iter().chain([other.summary])) {
            own.mean.iter_mut().zip(more.mean).for_each(|(mean, more)| *mean += share * (more - *mean));
            own.rows.extend(more.rows);
        }
        self
    }
}
