//! Numerical building blocks. They use `libm` and `wide`, never the platform's, so wasm and native code agree.

pub mod metrics;

/// The logistic function, from log odds to probability.
pub fn sigmoid(logit: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-logit))
}

/// The log odds of a probability.
pub fn logit(probability: f64) -> f64 {
    libm::log(probability / (1.0 - probability))
}
