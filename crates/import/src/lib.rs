//! From bytes to observations.
