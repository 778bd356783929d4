//! The web workers.
