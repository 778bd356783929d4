//! Climbing a concave log-likelihood: Newton's method, with BFGS updates between the dear information matrices.
//!
//! The caller makes each pass, so that it can share one out over a pool and decide when to stop.

use std::f64::consts::LN_2;

use super::design::Pass;
use crate::numeric::{Symmetric, axpy, dot};

/// No climb takes more passes than this.
const MOST_PASSES: usize = 300;

pub struct Ascent {
    /// Where the next pass is wanted. After a step up, it is the best estimate of the maximum.
    pub trial: Vec<f64>,
    /// The last step up, and the log-likelihood there.
    beta: Vec<f64>,
    pub value: f64,
    /// From `beta` to `trial`.
    pub step: Vec<f64>,
    /// What that step should gain. It is infinite after a step down.
    pub gain: f64,
    /// The inverse of the information, or an estimate of it.
    pub covariance: Symmetric,
    /// The information, if it was given since the last pass.
    pub information: Option<Symmetric>,
    gradient: Vec<f64>,
    passes: usize,
    passes_since_information: usize,
}

impl Ascent {
    /// A `guess` that proves worse than all zeros is drawn back toward them.
    pub fn new(guess: Vec<f64>, covariance: Symmetric, rows: usize) -> Self {
        Self {
            beta: vec![0.0; guess.len()],
            value: -LN_2 * rows as f64,
            step: guess.clone(),
            trial: guess,
            gain: f64::INFINITY,
            covariance,
            information: None,
            gradient: vec![],
            passes: 0,
            passes_since_information: 0,
        }
    }

    /// True once the passes without the information have cost about as much as one with it.
    pub fn wants_information(&self) -> bool {
        self.passes_since_information >= 2 + self.beta.len() / 6
    }

    pub fn is_exhausted(&self) -> bool {
        self.passes >= MOST_PASSES
    }

    /// Takes the pass made at `trial`, and says whether that was a step up.
    pub fn advance(&mut self, pass: Pass) -> bool {
        self.passes += 1;
        self.passes_since_information += 1;
        self.information = None;
        let stepped_up = pass.value >= self.value - 1e-11 * (1.0 - self.value);
        if stepped_up {
            if !self.gradient.is_empty() {
                self.update_covariance(&pass.gradient);
            }
            self.beta.copy_from_slice(&self.trial);
            (self.value, self.gradient) = (pass.value, pass.gradient);
            self.aim();
        } else {
            self.gain = f64::INFINITY;
            self.shorten(0.3);
        }
        stepped_up
    }

    /// Takes the information at the step up just made.
    pub fn inform(&mut self, information: Symmetric) {
        self.covariance = information.clone().inverse();
        (self.information, self.passes_since_information) = (Some(information), 0);
        self.aim();
    }

    fn aim(&mut self) {
        self.gain = 0.5 * self.covariance.multiply(&self.gradient, &mut self.step).abs();
        // Where the likelihood is nearly flat, Newton's step is far too long.
        let longest = |vector: &[f64]| vector.iter().fold(0.0, |most, value| value.abs().max(most));
        self.shorten(((10.0 + 2.0 * longest(&self.beta)) / longest(&self.step)).min(1.0));
    }

    fn shorten(&mut self, factor: f64) {
        for ((trial, step), beta) in self.trial.iter_mut().zip(&mut self.step).zip(&self.beta) {
            *step = if step.is_finite() { *step * factor } else { 0.0 };
            *trial = beta + *step;
        }
    }

    fn update_covariance(&mut self, gradient: &[f64]) {
        axpy(-1.0, gradient, &mut self.gradient);
        let curvature = dot(&self.gradient, &self.step);
        // A change of gradient lost in rounding says nothing about the curvature.
        if curvature > 1e-14 {
            let mut bent = vec![0.0; gradient.len()];
            let form = self.covariance.multiply(&self.gradient, &mut bent);
            axpy(-0.5 * (1.0 + form / curvature), &self.step, &mut bent);
            self.covariance.add_outer(-1.0 / curvature, &bent, &self.step);
            self.covariance.add_outer(-1.0 / curvature, &self.step, &bent);
        }
    }

    /// The estimate of the maximum, and of the log-likelihood there.
    pub fn summit(&self) -> (&[f64], f64) {
        if self.gain < 1.0 { (&self.trial, (self.value + self.gain).min(0.0)) } else { (&self.beta, self.value) }
    }
}
