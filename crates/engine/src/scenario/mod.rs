//! Simulators that know their true probabilities.
