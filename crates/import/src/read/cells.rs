//! Types one column's cells, and settles whether its 1,234 is one or a thousand.

use std::borrow::Cow;

use super::ReadOptions;
use crate::error::{Choice, Error, Result, quote};
use crate::number::{self, Decimal, Evidence};
use crate::table::{Cell, Column};
use crate::{Notes, words};

/// A cell as its source gives it; text is trimmed.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Raw<'a> {
    Number(f64),
    Text(Cow<'a, str>),
}

impl Raw<'_> {
    pub const BLANK: Raw<'static> = Raw::Text(Cow::Borrowed(""));

    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.is_empty())
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(value) => Some(*value),
            Self::Text(text) => number::parse(text).map(|(value, _)| value),
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Number(value) => number::format(*value).into(),
            Self::Text(text) => words::tidy(text),
        }
    }

    pub fn to_static(&self) -> Raw<'static> {
        match self {
            Self::Number(value) => Raw::Number(*value),
            Self::Text(text) => Raw::Text(text.to_string().into()),
        }
    }
}

/// The decimal marks that some numbers have shown, indexed by [`Decimal`].
#[derive(Clone, Copy, Default)]
struct Shown([bool; 2]);

impl Shown {
    fn only(self) -> Option<Decimal> {
        match self.0 {
            [true, false] => Some(Decimal::Point),
            [false, true] => Some(Decimal::Comma),
            _ => None,
        }
    }
}

pub(super) struct ColumnReader {
    pub column: Column,
    /// Whether a row may end before this column.
    pub optional: bool,
    shown: Shown,
    /// The rows whose mark may group thousands.
    doubtful: Vec<(u32, Decimal)>,
}

impl ColumnReader {
    pub fn new(column: Column) -> Self {
        let optional = column.unnamed || words::names_remarks(&column.name);
        Self { column, optional, shown: Shown::default(), doubtful: Vec::new() }
    }

    pub fn push(&mut self, raw: &Raw) {
        let cell = match raw {
            Raw::Number(value) => Cell::Number(*value),
            Raw::Text(text) if text.is_empty() => Cell::Empty,
            Raw::Text(text) => match number::parse(text) {
                Some(number) => self.number(self.column.len(), number),
                None => self.word(text),
            },
        };
        self.column.push(cell);
    }

    fn word(&mut self, text: &str) -> Cell {
        if let Some(index) = self.column.words.get_index_of(text) {
            return Cell::Word(index);
        }
        let tidy = words::tidy(text);
        // Exports write ="007" or '007 to make a spreadsheet keep a number's digits.
        let forced = tidy.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).or(tidy.strip_prefix('\''));
        match number::parse(forced.unwrap_or(&tidy)) {
            Some(number) => self.number(self.column.len(), number),
            None if tidy.is_empty() => Cell::Empty,
            None => self.column.word(tidy.into()),
        }
    }

    fn number(&mut self, row: usize, (value, evidence): (f64, Evidence)) -> Cell {
        match evidence {
            Evidence::None => {}
            Evidence::Shows(mark) => self.shown.0[mark as usize] = true,
            Evidence::Doubtful(mark) => self.doubtful.push((row as u32, mark)),
        }
        Cell::Number(value)
    }

    /// Reads the words as numbers if they all carry one unit.
    fn lift_unit(&mut self) -> Option<()> {
        let (mut amounts, mut unit, mut apart) = (Vec::new(), None, true);
        for word in &self.column.words {
            let amount = number::split_unit(word).and_then(|(amount, unit)| Some((number::parse(&amount)?, unit)));
            match amount {
                Some((_, own)) if *unit.get_or_insert(own) != own => return None,
                Some((_, own)) => apart &= !own.starts_with(char::is_alphabetic) || word.contains(' '),
                None if words::is_absent(&words::fold(word)) => {}
                None => return None,
            }
            amounts.push(amount.map(|(amount, _)| amount));
        }
        // A few of "4G" or "720p" are levels, and among bare numbers "2.4o" is a slip and "5%" another scale.
        let unit = unit.filter(|_| (apart || amounts.len() > 10) && self.column.numbers().all(|value| value == 0.0))?;
        self.column.unit = unit.into();
        for row in 0..self.column.len() {
            if let Cell::Word(index) = self.column.cell(row)
                && let Some(amount) = amounts[index]
            {
                let cell = self.number(row, amount);
                self.column.set(row, cell);
            }
        }
        Some(())
    }

    /// The decimal mark of a column in which no number shows it, where only one is plausible.
    fn customary(&self, separator: Option<u8>) -> Option<Decimal> {
        let points = self.doubtful.iter().all(|&(_, mark)| mark == Decimal::Point);
        let uniform = self.doubtful.len() == self.column.numbers().count();
        // Semicolons come from the places that write 1.234 for a thousand.
        (points && (separator == Some(b',') || (uniform && separator != Some(b';')))).then_some(Decimal::Point)
    }

    fn question(&self, lines: &[u32], options: &ReadOptions) -> Error {
        let (row, mark) = self.doubtful[0];
        let value = if let Cell::Number(value) = self.column.cell(row as usize) { value } else { 0.0 };
        let written = format!("{value:.3}").replace('.', &mark.symbol().to_string());
        let choice = |decimal: Decimal, label| Choice {
            label,
            options: ReadOptions { decimal: Some(decimal), ..options.clone() },
        };
        let (line, name) = (lines[row as usize], quote(&self.column.name));
        Error::Ambiguous {
            question: format!(
                "Line {line}: does the mark in {written}, in column {name}, start decimals or group thousands?"
            ),
            choices: vec![
                choice(mark, format!("Decimals: about {}", value.round())),
                choice(mark.other(), format!("Thousands: {}", (value * 1000.0).round())),
            ],
        }
    }
}

/// The finished columns. A doubtful number follows its column, else the user's answer, else the whole file.
pub(super) fn settle(
    mut readers: Vec<ColumnReader>,
    lines: &[u32],
    options: &ReadOptions,
    separator: Option<u8>,
    notes: &mut Notes,
) -> Result<Vec<Column>> {
    for reader in &mut readers {
        if reader.lift_unit().is_some() {
            let Column { name, unit, .. } = &reader.column;
            notes.push(format!("{} was read as numbers in {}.", quote(name), quote(unit)));
        }
    }
    let in_file = Shown([0, 1].map(|mark| readers.iter().any(|reader| reader.shown.0[mark])));
    if in_file.only() == Some(Decimal::Comma) {
        notes.push("Commas in numbers were read as decimal marks.".into());
    }
    for reader in readers.iter_mut().filter(|reader| !reader.doubtful.is_empty()) {
        let decimal = (reader.shown.only().or(options.decimal).or(in_file.only()))
            .or_else(|| reader.customary(separator))
            .ok_or_else(|| reader.question(lines, options))?;
        reader.doubtful.retain(|&(_, mark)| mark != decimal);
        for &(row, _) in &reader.doubtful {
            if let Cell::Number(value) = reader.column.cell(row as usize) {
                reader.column.set(row as usize, Cell::Number((value * 1000.0).round()));
            }
        }
        if !reader.doubtful.is_empty() {
            let (name, mark) = (quote(&reader.column.name), decimal.other().symbol());
            notes.push(format!("In {name}, 1{mark}000 was read as a thousand."));
        }
    }
    Ok(readers.into_iter().map(|reader| reader.column).collect())
}
