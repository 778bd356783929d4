//! A table in memory: every cell is empty, a number or a word, and nothing yet says what it means.

use std::collections::{BTreeMap, HashMap};

use crate::Notes;
use crate::error::{Result, list, quote, refusal};
use crate::{limits, number, words};

/// At least one row, in columns of one length with distinct names.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) columns: Vec<Column>,
    /// Where each row is in its file, counted from 1.
    pub(crate) lines: Vec<u32>,
    pub(crate) notes: Notes,
}

impl Table {
    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// What was assumed in reading the file.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// A column's name as the table spells it.
    pub fn column_name(&self, name: &str) -> Result<&str> {
        Ok(&self.column(name)?.name)
    }

    /// The column with a name, or else the only one whose name differs just in case or word breaks.
    pub(crate) fn column(&self, name: &str) -> Result<&Column> {
        let alike = || {
            let folded = words::fold_name(name);
            let mut alike = self.columns.iter().filter(|column| words::fold_name(&column.name) == folded);
            alike.next().filter(|_| alike.next().is_none())
        };
        self.columns.iter().find(|column| column.name == name).or_else(alike).ok_or_else(|| {
            let names: Vec<_> = self.columns.iter().map(|column| &column.name).collect();
            refusal!("The table has no column {}. Its columns are {}.", quote(name), list(&names))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cell {
    Empty,
    Number(f64),
    /// An index into [`Column::words`].
    Word(usize),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Column {
    pub name: String,
    /// The header gave it no name.
    pub unnamed: bool,
    pub unit: String,
    /// Each distinct text, with its index.
    indices: HashMap<String, usize>,
    pub words: Vec<String>,
    /// Eight bytes a cell: NaN is empty, and the multiples of `WORD`, far above any accepted number, are words.
    cells: Vec<f64>,
}

/// 2^400, so that its multiples are exact.
const WORD: f64 = f64::from_bits((1023 + 400) << 52);

/// One distinct value of a column, under its commonest spelling.
pub(crate) struct Value {
    pub text: String,
    pub count: usize,
    pub spellings: usize,
}

impl Column {
    pub fn new(name: String, unnamed: bool, unit: String) -> Self {
        Self { name, unnamed, unit, ..Self::default() }
    }

    fn pack(cell: Cell) -> f64 {
        match cell {
            Cell::Empty => f64::NAN,
            Cell::Number(value) => value,
            Cell::Word(index) => (index + 1) as f64 * WORD,
        }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn push(&mut self, cell: Cell) {
        self.cells.push(Self::pack(cell));
    }

    pub fn set(&mut self, row: usize, cell: Cell) {
        self.cells[row] = Self::pack(cell);
    }

    pub fn has_word(&self, text: &str) -> bool {
        self.indices.contains_key(text)
    }

    /// The cell that holds a text.
    pub fn word(&mut self, text: &str) -> Cell {
        Cell::Word(self.indices.get(text).copied().unwrap_or_else(|| {
            self.indices.insert(text.into(), self.words.len());
            self.words.push(text.into());
            self.words.len() - 1
        }))
    }

    pub fn cell(&self, row: usize) -> Cell {
        match self.cells[row] {
            value if value < WORD => Cell::Number(value),
            value if value.is_nan() => Cell::Empty,
            value => Cell::Word((value / WORD) as usize - 1),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.len()).map(|row| self.cell(row))
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.cells.iter().copied().filter(|&value| value < WORD)
    }

    pub fn text(&self, cell: Cell) -> String {
        match cell {
            Cell::Empty => String::new(),
            Cell::Number(value) => number::format(value),
            Cell::Word(index) => self.words[index].clone(),
        }
    }

    /// Each word that occurs, as written and folded, with how often.
    pub fn word_counts(&self) -> Vec<(&str, String, usize)> {
        let mut counts = vec![0; self.words.len()];
        for cell in self.cells() {
            if let Cell::Word(index) = cell {
                counts[index] += 1;
            }
        }
        let used = self.words.iter().zip(counts).filter(|&(_, count)| count > 0);
        used.map(|(word, count)| (word.as_str(), words::fold(word), count)).collect()
    }

    /// The distinct numbers with their counts, rising; cut short once there are more than a variable has levels.
    pub fn number_counts(&self) -> Vec<(f64, usize)> {
        let mut counts: Vec<(f64, usize)> = Vec::new();
        for value in self.numbers() {
            match counts.binary_search_by(|(known, _)| known.total_cmp(&value)) {
                Ok(at) => counts[at].1 += 1,
                Err(_) if counts.len() > limits::LEVELS => break,
                Err(at) => counts.insert(at, (value, 1)),
            }
        }
        counts
    }

    /// The distinct values that are not missing, in R's order: numbers rising, then words whatever their case.
    pub fn values(&self) -> Vec<Value> {
        let numbers: Vec<_> =
            self.number_counts().into_iter().map(|(value, count)| (number::format(value), count)).collect();
        let mut spellings: Vec<_> = numbers.iter().map(|(text, count)| (text.as_str(), text.clone(), *count)).collect();
        spellings.extend(self.word_counts().into_iter().filter(|(_, folded, _)| !words::is_missing(folded)));
        let present = || spellings.iter().map(|(_, folded, _)| folded).filter(|folded| !words::is_absent(folded));
        // "yes" beside "none" is two levels; beside "no" as well, "none" is a gap.
        let truths = present().all(|folded| words::truth(folded).is_some())
            && [false, true].iter().all(|&side| present().any(|folded| words::truth(folded) == Some(side)));

        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (index, (text, folded, count)) in spellings.iter().enumerate() {
            let key = match words::truth(folded) {
                Some(truth) if truths => (usize::from(truth), ""),
                None if truths => continue,
                _ => (index.min(numbers.len()), folded.as_str()),
            };
            groups.entry(key).or_default().push((*count, *text));
        }
        let value = |group: Vec<(usize, &str)>| Value {
            text: group.iter().max().map_or("", |commonest| commonest.1).into(),
            count: group.iter().map(|spelling| spelling.0).sum(),
            spellings: group.len(),
        };
        groups.into_values().map(value).collect()
    }
}
