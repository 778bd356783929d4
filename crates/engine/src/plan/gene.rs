//! A configuration variable as a search sees it.

use super::{Limit, PlanError};
use crate::space::{Domain, Variable};

pub struct Gene {
    /// The variable's index in the space.
    pub variable: usize,
    /// The values allowed. Levels appear as integers, so that they too can be narrowed.
    pub domain: Domain,
    /// False for a category, whose levels have no neighbours.
    pub ordered: bool,
    /// The allowed value nearest to the present one.
    pub present: f64,
}

impl Gene {
    pub fn new(index: usize, variable: &Variable, limit: Limit, present: f64) -> Result<Self, PlanError> {
        let (mut min, mut max) = variable.domain.bounds();
        if let Limit::Within { min: from, max: to } = limit {
            (min, max) = (min.max(from), max.min(to));
        }
        let domain = if variable.domain.is_discrete() {
            (min, max) = (min.ceil() + 0.0, max.floor());
            Domain::Integer { min, max }
        } else {
            Domain::Continuous { min, max }
        };
        if min > max {
            return Err(PlanError::EmptyRange(variable.name.clone()));
        }
        Ok(Self { variable: index, present: domain.snap(present), ordered: variable.domain.levels().is_none(), domain })
    }

    pub fn range(&self) -> f64 {
        let (min, max) = self.domain.bounds();
        max - min
    }
}
