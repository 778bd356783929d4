//! Rows from xlsx and ods workbooks, and the choice of a sheet.

use std::io::Cursor;

use calamine::{Data, DataType, Ods, Reader, SheetType, SheetVisible, Xlsx};

use super::ReadOptions;
use super::archive::{self, Format, damaged};
use super::cells::Raw;
use super::grid::{Grid, NO_ROWS};
use crate::error::{Choice, Error, Result, ensure, list, quote, refusal};
use crate::{Table, limits};

type Bytes<'a> = Cursor<&'a [u8]>;

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Table> {
    match archive::inspect(bytes)? {
        Format::Ods => choose(Ods::new(Cursor::new(bytes)).map_err(damaged)?, ods_sheet, options),
        Format::Xlsx => choose(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?, xlsx_sheet, options),
    }
}

/// The named sheet, or else the only visible one that holds a table.
fn choose<'a, Book: Reader<Bytes<'a>>>(
    mut book: Book,
    sheet: fn(&mut Book, &str, &ReadOptions) -> Result<Table>,
    options: &ReadOptions,
) -> Result<Table> {
    if let Some(name) = &options.sheet {
        let names = book.sheet_names();
        ensure!(names.contains(name), "The workbook has no sheet {}. Its sheets are {}.", quote(name), list(&names));
        return sheet(&mut book, name, options).map(|table| noted(table, name, names.len()));
    }
    let sheets = book.sheets_metadata().iter();
    let shown = sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let names: Vec<_> = shown.map(|sheet| sheet.name.clone()).collect();
    let (mut best, mut tables) = (None, Vec::new());
    for name in &names {
        let result = sheet(&mut book, name, options);
        let is_table = match &result {
            Ok(table) => table.columns.len() > 1,
            Err(error) => error.to_string() != NO_ROWS,
        };
        if is_table {
            tables.push(name);
        }
        if is_table || (tables.is_empty() && !matches!(best, Some((_, Ok(_))))) {
            best = Some((name, result));
        }
    }
    if tables.len() > 1 {
        let choice = |name: &String| Choice {
            label: name.clone(),
            options: ReadOptions { sheet: Some(name.clone()), ..options.clone() },
        };
        let question = format!("Which sheet holds the data? There are tables in {}.", list(&tables));
        return Err(Error::Ambiguous { question, choices: tables.into_iter().map(choice).collect() });
    }
    let (name, result) = best.ok_or_else(|| refusal!("The workbook has no visible sheet."))?;
    Ok(noted(result?, name, names.len()))
}

/// Says which sheet a table is from, if there are several.
fn noted(mut table: Table, name: &str, sheets: usize) -> Table {
    if sheets > 1 {
        table.notes.insert(0, format!("The table is from sheet {}.", quote(name)));
    }
    table
}

/// Streams the cells, since a range would allocate the whole rectangle between the farthest two.
fn xlsx_sheet(book: &mut Xlsx<Bytes>, name: &str, options: &ReadOptions) -> Result<Table> {
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    let mut grid = Grid::new(options, None);
    let (mut line, mut row, mut bytes) = (0, Vec::new(), 0);
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (at, column) = cell.get_position();
        // Any number of cells can share one long text.
        bytes += cell.get_value().get_string().map_or(0, str::len) as u64;
        archive::check_unpacked(bytes)?;
        let value = raw(cell.get_value().clone().into());
        if at.saturating_add(1) != line {
            grid.push(line, &row)?;
            row.clear();
            line = at.saturating_add(1);
        }
        if !value.is_blank() {
            let column = column as usize;
            limits::check_shape(0, column.saturating_add(1))?;
            row.resize(row.len().max(column + 1), Raw::BLANK);
            row[column] = value;
        }
    }
    grid.push(line, &row)?;
    grid.finish()
}

fn ods_sheet(book: &mut Ods<Bytes>, name: &str, options: &ReadOptions) -> Result<Table> {
    let range = book.worksheet_range(name).map_err(damaged)?;
    let mut grid = Grid::new(options, None);
    for (line, row) in (range.start().map_or(1, |(top, _)| top + 1)..).zip(range.rows()) {
        grid.push(line, &row.iter().cloned().map(raw).collect::<Vec<_>>())?;
    }
    grid.finish()
}

fn raw(data: Data) -> Raw<'static> {
    let text = match data {
        Data::Float(value) if value.abs() <= limits::MAGNITUDE => return Raw::Number(value + 0.0),
        Data::Int(value) => return Raw::Number(value as f64),
        Data::DateTime(time) if time.is_datetime() && (0.0..3e6).contains(&time.as_f64()) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let (date, clock) = (format!("{year}-{month:02}-{day:02}"), format!("{hour:02}:{minute:02}:{second:02}"));
            match time.as_f64() {
                ..1.0 => clock,
                days if days.fract() == 0.0 => date,
                _ => format!("{date} {clock}"),
            }
        }
        Data::Error(_) => "#N/A".into(),
        other => other.to_string().trim().into(),
    };
    Raw::Text(text.into())
}
