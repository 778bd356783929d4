//! What is chosen on the Explain page.

use serde::{Deserialize, Serialize};
use tunelab_engine::explain::Comparison;
use tunelab_engine::learn::Learner;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub section: Section,
    /// The variable whose curves are shown, by name.
    pub variable: Option<String>,
    pub comparison: Comparison,
    /// The classifier whose calibration is shown beside that of the one in use.
    pub rival: Option<Learner>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Section {
    #[default]
    Curves,
    Shap,
    Importance,
    Classifiers,
}

impl Section {
    pub const ALL: [Self; 4] = [Self::Curves, Self::Shap, Self::Importance, Self::Classifiers];
    pub const TITLES: [&str; 4] = ["Curves", "SHAP", "Importance", "Classifiers"];
}
