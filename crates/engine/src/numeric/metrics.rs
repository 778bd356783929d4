//! Scores of predicted probabilities against outcomes.
