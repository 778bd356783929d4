//! Tunelab's figures.
