//! A configuration variable as a search sees it.

use super::{Limit, PlanError};
use crate::random::Random;
use crate::space::{Domain, Preference, Variable};

#[derive(Clone)]
pub struct Gene {
    /// The variable's index in the space.
    pub variable: usize,
    /// The values allowed. Levels appear as integers, so that they too can be narrowed.
    pub domain: Domain,
    /// False for a category, whose levels have no neighbours.
    pub ordered: bool,
    /// The allowed value nearest to the present one.
    pub present: f64,
    /// The preferred end of the allowed values. A variable with no preference would rather stay as it is.
    pub wish: f64,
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
        let present = domain.snap(present);
        let wish = variable.prefer.map_or(present, |prefer| if prefer == Preference::Low { min } else { max });
        Ok(Self { variable: index, present, wish, ordered: variable.domain.levels().is_none(), domain })
    }

    pub fn range(&self) -> f64 {
        let (min, max) = self.domain.bounds();
        max - min
    }

    /// [`Domain::grid`], with every level of a category.
    pub fn grid(&self, points: usize) -> Vec<f64> {
        self.domain.grid(if self.ordered { points } else { usize::MAX })
    }
}

/// One uniform configuration.
pub fn draw(genes: &[Gene], random: &mut Random) -> Vec<f64> {
    genes.iter().map(|gene| gene.domain.sample(random)).collect()
}
