//! A glance at a table, small enough for the main thread, with what an editor needs to change a column's type.

use serde::{Deserialize, Serialize};
use tunelab_engine::space::Domain;

use crate::limits;
use crate::profile::Profile;
use crate::table::{Column, Table};

const FIRST_ROWS: usize = 8;
const BINS: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub rows: usize,
    pub columns: Vec<ColumnPreview>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColumnPreview {
    pub name: String,
    /// The cells of the first rows.
    pub first: Vec<String>,
    pub missing: usize,
    /// The domain that it would have as a number; none if it holds no number.
    pub range: Option<Domain>,
    /// The levels that it would have as a category; none if they would be too many.
    pub levels: Option<Vec<String>>,
    /// Counts in equal bins across `range` for a column of numbers, else of each of the first distinct values.
    pub histogram: Vec<usize>,
}

impl Table {
    pub fn preview(&self) -> Preview {
        Preview { rows: self.rows(), columns: self.columns.iter().map(preview).collect() }
    }
}

fn preview(column: &Column) -> ColumnPreview {
    let profile = Profile::of(column);
    let histogram = match &profile.range {
        Some(range) if profile.numeric => {
            let mut counts = vec![0; range.grid(BINS).len()];
            let bins = counts.len();
            for value in column.numbers() {
                counts[((range.position(value) * bins as f64) as usize).min(bins - 1)] += 1;
            }
            counts
        }
        _ => profile.values.iter().take(limits::LEVELS).map(|value| value.count).collect(),
    };
    ColumnPreview {
        name: column.name.clone(),
        first: column.cells().take(FIRST_ROWS).map(|cell| column.text(cell)).collect(),
        missing: column.len() - profile.present,
        levels: (1..=limits::LEVELS).contains(&profile.distinct).then(|| profile.levels()),
        range: profile.range,
        histogram,
    }
}
