//! The numbers behind a chart, or any other table on the page.

use crate::Format;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    Number(f64, Format),
}

impl Cell {
    pub fn percent(share: f64) -> Self {
        Self::Number(share, Format::Percent)
    }

    pub fn fixed(value: f64, decimals: usize) -> Self {
        Self::Number(value, Format::Decimals(decimals))
    }

    /// Rounded, for a reader.
    pub fn shown(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(value, format) => format.apply(*value),
        }
    }

    /// Unrounded, for a file.
    pub fn exact(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(value, _) if value.is_finite() => value.to_string(),
            Self::Number(..) => String::new(),
        }
    }
}

impl From<f64> for Cell {
    fn from(value: f64) -> Self {
        Self::Number(value, Format::Plain)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        (count as f64).into()
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(columns: &[&str]) -> Self {
        Self { columns: columns.iter().map(|&column| column.into()).collect(), rows: vec![] }
    }

    /// One row in words, a line per cell.
    pub fn describe(&self, row: usize) -> String {
        let lines =
            self.columns.iter().zip(&self.rows[row]).map(|(column, cell)| format!("{column}: {}", cell.shown()));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The header and then every row, unrounded.
    pub fn records(&self) -> Vec<Vec<String>> {
        let rows = self.rows.iter().map(|row| row.iter().map(Cell::exact).collect());
        [self.columns.clone()].into_iter().chain(rows).collect()
    }
}
