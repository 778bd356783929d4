//! Bayesian model averaging over logistic regressions (TUNE, section 4.2).
