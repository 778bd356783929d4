//! Classifiers, explanations and knowledge.

mod contract;
mod explanations;
mod reference;
mod tables;
mod training;
