//! Finds the column names, and any titles and units, among a file's first rows.

use super::cells::Raw;
use crate::error::{Result, count, quote, refusal};
use crate::table::Column;
use crate::{Notes, words};

/// A row that is not blank.
pub(super) struct Row {
    pub line: u32,
    pub cells: Vec<Raw<'static>>,
}

impl Row {
    fn cell(&self, column: usize) -> &Raw<'static> {
        self.cells.get(column).unwrap_or(&Raw::BLANK)
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_blank()).count()
    }

    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.cells.iter().filter_map(Raw::number)
    }

    /// Whether a word of this row comes again in its column, as levels do and names and units do not.
    fn recurs(&self, column: usize, below: &[Row]) -> bool {
        let cell = self.cell(column);
        !cell.is_blank() && cell.number().is_none() && below.iter().any(|row| row.cell(column) == cell)
    }
}

pub(super) struct Header {
    pub columns: Vec<Column>,
    /// The row of names as written; empty if there is none.
    pub names: Vec<Raw<'static>>,
    /// How many of the first rows are not data.
    pub skip: usize,
}

pub(super) fn find(head: &[Row], header_line: Option<u32>, notes: &mut Notes) -> Result<Header> {
    let (start, named) = match header_line {
        Some(0) => (0, false),
        Some(line) => {
            let start = head.iter().position(|row| row.line == line);
            (start.ok_or_else(|| refusal!("Line {line} is empty or past the end of the file."))?, true)
        }
        None => {
            let start = first_row(head);
            match is_data(&head[start], &head[start + 1..]) {
                true if start > 0 && is_commented(&head[start - 1].cells, &head[start..]) => (start - 1, true),
                is_data => (start, !is_data),
            }
        }
    };
    if start > 0 {
        notes.push(format!(
            "Skipped {} above the table, which starts on line {}.",
            count(start, "line"),
            head[start].line
        ));
    }
    if !named {
        notes.push("No line names the columns, so they are numbered.".into());
        let columns = (1..=head[start].cells.len()).map(|at| Column::new(format!("column {at}"), false, String::new()));
        return Ok(Header { columns: columns.collect(), names: vec![], skip: start });
    }
    let (mut names, body) = (head[start].cells.clone(), &head[start + 1..]);
    if is_commented(&names, body) {
        names.remove(0);
    } else if has_row_names(&names, body) {
        names.insert(0, Raw::BLANK);
    }
    let units = body.split_first().filter(|(first, below)| is_units(first, below)).map(|(first, _)| first);
    notes.extend(units.map(|row| format!("Line {} was read as units.", row.line)));
    let mut columns: Vec<Column> = Vec::new();
    for (index, cell) in names.iter().enumerate() {
        let written = cell.text();
        let written = written.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(&written);
        // pandas and readr make up these names for an unnamed column.
        let unnamed = matches!(written.trim_end_matches(char::is_numeric), "Unnamed: " | "...") || written.is_empty();
        let mut name = if unnamed { format!("column {}", index + 1) } else { written.to_string() };
        while columns.iter().any(|column| column.name == name) {
            name = format!("{name} (column {})", index + 1);
            notes.push(format!("Two columns have one name, so the later became {}.", quote(&name)));
        }
        let unit = units.map(|row| row.cell(index).text()).unwrap_or_default();
        columns.push(Column::new(name, unnamed, unit.trim_matches(['[', ']', '(', ')', '-', ':']).into()));
    }
    Ok(Header { columns, names, skip: start + 1 + usize::from(units.is_some()) })
}

/// Titles, comments and group names fill fewer cells than the table's rows do.
fn first_row(head: &[Row]) -> usize {
    let mut widths: Vec<_> = head[head.len() / 2..].iter().map(Row::filled).collect();
    widths.sort_unstable();
    let width = widths[widths.len() / 2];
    let is_comment =
        |row: &Row| row.cell(0).text().starts_with("# ") && row.cells.len() != head[head.len() - 1].cells.len();
    let first = head.iter().position(|row| row.filled() >= width && !is_comment(row)).unwrap_or(0);
    if let Some(later) = (first + 1..head.len() - 1).rfind(|&at| is_later_header(head, first, at, width)) {
        return later;
    }
    if head[first].numbers().next().is_none() && !is_data(&head[first], &head[first + 1..]) {
        return first;
    }
    // That row is data: the header has gaps, as over an index, and so may the rows between.
    let names = |row: &Row| 2 * row.filled() >= width && row.filled() > 1;
    let is_header = |&at: &usize| names(&head[at]) && !is_data(&head[at], &head[at + 1..]);
    // A first row such as 0, 1, 2 passes for names too, so a line of words just above it comes first.
    let worded = |&at: &usize| head[at].numbers().next().is_none() && head[at].filled() + 1 >= width;
    let above = first.checked_sub(1).filter(worded).filter(is_header);
    above.or_else(|| (0..=first).rev().find(is_header)).unwrap_or(first)
}

/// Whether the full row `at` names the columns although a full row stands before it: a long title, a block of details
/// that ends in an empty line, or the names of groups.
fn is_later_header(head: &[Row], first: usize, at: usize, width: usize) -> bool {
    let (above, row, below) = (&head[at - 1], &head[at], &head[at + 1..]);
    let set_apart = row.line.abs_diff(above.line) > row.line.abs_diff(below[0].line);
    let repeats =
        |row: &Row| (1..row.cells.len()).any(|at| !row.cell(at).is_blank() && row.cell(at) == row.cell(at - 1));
    let titled = at == first + 1 && (above.filled() > below[0].cells.len() || repeats(above));
    // A second table below the first is no reason to drop the first.
    let follows_data = || head[first..at].iter().any(|row| row.numbers().count() >= below[0].numbers().count());
    let is_name = |column| !row.recurs(column, below) && !words::is_absent(&words::fold(&row.cell(column).text()));
    (set_apart || titled)
        && row.filled() >= width
        && row.cells != head[first].cells
        && row.numbers().next().is_none()
        && !repeats(row)
        && (0..row.cells.len()).all(is_name)
        && !follows_data()
}

/// Names may be numbers too (years, or 0, 1, 2), but are not fractions and do not come again below.
fn is_data(row: &Row, below: &[Row]) -> bool {
    let numbers: Vec<_> = row.numbers().collect();
    let below: Vec<_> = below.iter().filter(|other| other.cells != row.cells).collect();
    let recurs = |column: usize| below.iter().any(|other| other.cell(column) == row.cell(column));
    let words = (0..row.cells.len()).filter(|&at| !row.cell(at).is_blank() && row.cell(at).number().is_none());
    let (recurring, unique): (Vec<_>, Vec<_>) = words.partition(|&column| recurs(column));
    if numbers.is_empty() {
        return unique.len() < recurring.len();
    }
    let counts_up = numbers.len() > 2 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
    let fractions = numbers.iter().any(|value| value.fract() != 0.0);
    !counts_up
        && (unique.is_empty()
            || (numbers.len() + recurring.len() > unique.len() && (fractions || !recurring.is_empty())))
}

/// NumPy's `savetxt` writes its names as a comment, whose sign is a cell of its own between spaces.
fn is_commented(names: &[Raw], body: &[Row]) -> bool {
    names[0].text() == "#" && body.first().is_some_and(|row| row.cells.len() + 1 == names.len())
}

/// R's `write.table` gives its row names no header cell.
fn has_row_names(names: &[Raw], body: &[Row]) -> bool {
    let longer = |row: &Row| row.cells.len() == names.len() + 1;
    let labelled = |(index, row): (usize, &Row)| match row.cell(0).number() {
        Some(number) => index.checked_sub(1).is_none_or(|above| body[above].cell(0).number() < Some(number)),
        None => !row.recurs(0, &body[index + 1..]),
    };
    body.iter().all(longer)
        && body.iter().any(|row| !row.cell(names.len()).is_blank())
        && body.iter().enumerate().all(labelled)
}

/// Units are words, over columns of numbers, that no other row holds.
fn is_units(row: &Row, below: &[Row]) -> bool {
    let over_numbers = |column| below.first().is_some_and(|next| next.cell(column).number().is_some());
    let is_unit = |column: usize| {
        let text = row.cell(column).text();
        let measured =
            text.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit()) && !text.contains('/');
        // Over words, only many rows can show that a word is no level.
        let may_be_level = below.len() < 10 && text.starts_with(char::is_alphabetic) && !over_numbers(column);
        !measured && !may_be_level && !words::is_missing(&words::fold(&text)) && !row.recurs(column, below)
    };
    row.numbers().next().is_none()
        && (0..row.cells.len()).all(is_unit)
        && (0..row.cells.len()).any(|column| over_numbers(column) && !row.cell(column).is_blank())
}
