//! Rows from text whose fields are separated by commas, semicolons, tabs, bars or spaces.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::ReadOptions;
use super::cells::Raw;
use super::grid::{Grid, HEAD_ROWS};
use crate::error::{Result, ensure, refusal};
use crate::{Table, limits};

/// In order of preference: commas also occur inside numbers and names, so they lose a tie.
const SEPARATORS: [u8; 4] = *b"\t;|,";

const FORMATS: &str = "Tunelab reads tables from CSV, TSV, text, xlsx and ods.";
/// Text that people take for a table, by how it opens.
const FOREIGN: [(&str, &[&str]); 3] =
    [("JSON", &["{", "[{", "[["]), ("HTML or XML", &["<?xml", "<!doctype", "<html", "<table"]), ("a PDF", &["%pdf"])];

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Table> {
    let sample = &text[..text.floor_char_boundary(1 << 18)];
    let controls = sample.bytes().filter(|&byte| byte < b'\t').count();
    ensure!(controls <= 1 + sample.len() / 100, "This is not a table. {FORMATS}");
    let start: String = sample.split_whitespace().flat_map(str::chars).take(16).collect();
    for (format, openings) in FOREIGN {
        let foreign = openings.iter().any(|opening| start.to_ascii_lowercase().starts_with(opening));
        ensure!(!foreign, "This looks like {format}. {FORMATS}");
    }

    let (hint, skipped) = excel_hint(text).unzip();
    let skipped = skipped.unwrap_or(0);
    let separator = match options.separator {
        Some(separator) if separator.is_ascii() => separator as u8,
        Some(_) => return Err(refusal!("The separator must be an ASCII character.")),
        None => hint.unwrap_or_else(|| sniff(sample)),
    };
    let bytes = &text.as_bytes()[skipped..];
    let line_end = if sample.contains('\n') { b'\n' } else { b'\r' };
    let (mut reader, mut record) = (reader(bytes, separator), StringRecord::new());
    let mut grid = Grid::new(options, Some(separator));
    let (mut line, mut counted) = (1, 0);
    loop {
        // The reader's own line count is taken before it skips empty lines, and knows no lone CR.
        let from = reader.position().byte() as usize;
        let from = from + bytes[from..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        line += bytes[counted..from].iter().map(|&byte| u32::from(byte == line_end)).sum::<u32>();
        counted = from;
        if !reader.read_record(&mut record).map_err(|error| refusal!("Line {line}: {error}."))? {
            return grid.finish();
        }
        let swallowed = reader.position().byte() as usize == bytes.len()
            && record.iter().next_back().is_some_and(|last| last.contains(line_end as char))
            && bytes[from..].iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        ensure!(!swallowed, "Line {line}: a quotation mark is never closed.");
        let mut cells = Vec::with_capacity(record.len().min(limits::COLUMNS));
        cells.extend(fields(&record, separator).take(limits::COLUMNS + 1).map(|field| Raw::Text(field.into())));
        grid.push(line, &cells)?;
    }
}

fn reader(bytes: &[u8], separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(bytes)
}

fn fields(record: &StringRecord, separator: u8) -> impl Iterator<Item = &str> {
    record.iter().filter(move |field| separator != b' ' || !field.is_empty()).map(|field| {
        if field.bytes().next().into_iter().chain(field.bytes().last()).all(|byte| byte.is_ascii_graphic()) {
            return field;
        }
        // The reader leaves the quotes on a field that starts with a space.
        let trimmed = field.trim();
        let quoted =
            trimmed.strip_prefix('"').filter(|_| field.starts_with(' ')).and_then(|rest| rest.strip_suffix('"'));
        quoted.map_or(trimmed, str::trim)
    })
}

/// The separator that a first line such as `sep=;` names, and where the line's text ends.
fn excel_hint(text: &str) -> Option<(u8, usize)> {
    let first = &text[..text.find(['\r', '\n'])?];
    match first.trim_matches(['"', ' ']).as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, ..] if separator.is_ascii() => {
            Some((*separator, first.len()))
        }
        _ => None,
    }
}

/// The separator under which most of the first rows have one width. Spaces are a last resort.
fn sniff(sample: &str) -> u8 {
    let agreement = |separator: u8| {
        let records = reader(sample.as_bytes(), separator).into_records().flatten();
        let widths: Vec<_> = records.take(HEAD_ROWS).map(|record| fields(&record, separator).count()).collect();
        let rows_of = |width: &usize| widths.iter().filter(|&other| other == width).count();
        let agreeing = widths.iter().filter(|&&width| width > 1).map(rows_of).max().unwrap_or(0);
        (agreeing, widths.len())
    };
    let tabs_pad = sample.matches('\t').count() == sample.matches(",\t").count();
    let scores = SEPARATORS[usize::from(tabs_pad)..].iter().rev().map(|&separator| (agreement(separator).0, separator));
    let (agreeing, best) = scores.max_by_key(|&(agreeing, _)| agreeing).unwrap_or_default();
    let (spaced, rows) = agreement(b' ');
    // Decimal commas agree on every line but the header.
    let decimal_commas =
        best == b',' && spaced == rows && sample.lines().next().is_some_and(|first| !first.contains(','));
    if decimal_commas || (2 * agreeing < spaced && 2 * spaced > rows) { b' ' } else { best }
}
