//! The managed system's surroundings: an environment that drifts, and a truth that can be disturbed.

use std::sync::Arc;

use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Conditions, Script};
use crate::numeric::{logit, normal_cdf, sigmoid};
use crate::predictor::Predictor;
use crate::random::stream;
use crate::space::{Domain, Points, Role};

/// The correlation of an environment variable's normal score from one step to the next.
const PERSISTENCE: f64 = 0.8;
/// Log odds beyond this are certainty many times over.
const MOST_HARM: f64 = 100.0;

pub struct World {
    /// Each variable's normal score. Its quantile is the variable's value, which so stays uniform in the long run.
    scores: Vec<f64>,
    truth: Vec<Arc<dyn Predictor>>,
}

/// What one step holds for every strategy alike, luck included.
pub struct Encounter {
    pub step: usize,
    /// The new environment, with the usual configuration.
    pub state: Vec<f64>,
    pub truth: Vec<Arc<dyn Predictor>>,
    /// A requirement holds if its draw is under its true probability.
    pub draws: Vec<f64>,
    /// The seed of a random configuration, on a step that explores.
    pub exploration: Option<u64>,
    pub window: usize,
}

impl World {
    pub fn new(script: &Script) -> Self {
        Self { scores: vec![0.0; script.space.variables.len()], truth: script.scenario.truth() }
    }

    /// Draws the same numbers whatever the conditions, so that changing one leaves the rest of the run as it was.
    pub fn advance(&mut self, script: &Script, step: usize) -> Encounter {
        let Conditions { held, harm, window, exploration, .. } = Conditions::at(&script.changes, step);
        let mut random = stream(script.seed, "loop", step as u64);
        let (mut state, mut harms) = (script.usual(), vec![]);
        for (index, variable) in script.space.variables.iter().enumerate() {
            let (score, shock) = (&mut self.scores[index], random.sample::<f64, _>(StandardNormal));
            *score = PERSISTENCE * *score + (1.0 - PERSISTENCE * PERSISTENCE).sqrt() * shock;
            if variable.role == Role::Environment {
                let held = held.get(&variable.name).filter(|value| value.is_finite());
                let drifted = variable.domain.quantile(normal_cdf(*score));
                state[index] = held.map_or(drifted, |&value| variable.domain.snap(value));
            }
            if let Some(amount) = harm.get(&variable.name).filter(|amount| amount.is_finite()) {
                harms.push((index, variable.domain.clone(), amount.clamp(-MOST_HARM, MOST_HARM)));
            }
        }
        let disturb = |sound: &Arc<dyn Predictor>| {
            if harms.is_empty() {
                sound.clone()
            } else {
                Arc::new(Disturbed { sound: sound.clone(), harms: harms.clone() })
            }
        };
        Encounter {
            step,
            state,
            truth: self.truth.iter().map(disturb).collect(),
            draws: self.truth.iter().map(|_| random.random()).collect(),
            exploration: (random.random::<f64>() < exploration).then(|| random.random()),
            window,
        }
    }
}

struct Disturbed {
    sound: Arc<dyn Predictor>,
    /// Each harmful variable, with its domain and its amount.
    harms: Vec<(usize, Domain, f64)>,
}

impl Predictor for Disturbed {
    fn predict(&self, points: &Points, out: &mut [f64]) {
        self.sound.predict(points, out);
        for (point, probability) in points.rows().zip(out) {
            let loss = |(variable, domain, amount): &(usize, Domain, f64)| {
                amount * domain.position(point[*variable]) - amount.min(0.0)
            };
            *probability = sigmoid(logit(*probability) - self.harms.iter().map(loss).sum::<f64>());
        }
    }
}
