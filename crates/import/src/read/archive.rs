//! Refuses a small workbook that would unpack to a huge one, before any of it is held in memory.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::error::{Error, Result, ensure, quote, refusal};
use crate::limits;

const WORKBOOK: &str = "The unpacked workbook";

pub(super) enum Format {
    Xlsx,
    Ods,
}

pub(super) fn damaged(error: impl Display) -> Error {
    refusal!("The file is damaged, or is not an xlsx or ods workbook: {}.", quote(&error.to_string()))
}

pub(super) fn check_unpacked(bytes: u64) -> Result<()> {
    limits::check_bytes(WORKBOOK, bytes, limits::UNPACKED_BYTES)
}

/// The declared sizes give a quick refusal; unpacking proves them, and the checksums with them.
pub(super) fn inspect(bytes: &[u8]) -> Result<Format> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut declared = 0_u64;
    for index in 0..archive.len() {
        declared = declared.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
    }
    check_unpacked(declared)?;
    let packing = limits::PACKING;
    ensure!(declared <= packing * bytes.len() as u64, "{WORKBOOK} is over {packing} times as large as its file.");
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = part.size();
        if io::copy(&mut part.take(size + 1), &mut io::sink()).map_err(damaged)? != size {
            return Err(damaged("a part is not of its declared size"));
        }
    }
    match archive.by_name("content.xml") {
        Ok(content) => check_repeats(BufReader::new(content)).map(|()| Format::Ods),
        Err(_) => Ok(Format::Xlsx),
    }
}

/// An ods cell or row can stand for a million copies, and calamine makes them all, in one rectangle for each sheet.
fn check_repeats(content: impl BufRead) -> Result<()> {
    /// A cell's value and formula, without their text.
    const CELL_BYTES: f64 = 56.0;
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    // Floats, so that no product overflows.
    let [mut bytes, mut row, mut column, mut height, mut width, mut row_copies, mut copies] = [0.0; 7];
    loop {
        buffer.clear();
        let start = reader.buffer_position();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => match tag.name().0 {
                "table:table" => [row, height, width] = [0.0; 3],
                "table:table-row" => {
                    row_copies = repeats(&tag, "table:number-rows-repeated");
                    (row, column) = (row + row_copies, 0.0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let cells = repeats(&tag, "table:number-columns-repeated");
                    column += cells;
                    if tag.attributes_raw().contains("value") || tag.attributes_raw().contains("formula") {
                        bytes += CELL_BYTES * (row * column.max(width) - height * width);
                        (height, width, copies) = (row, column.max(width), cells * row_copies);
                    }
                }
                "text:s" => bytes += copies * repeats(&tag, "text:c"),
                _ => {}
            },
            Event::End(tag) if tag.name().0.ends_with("table-cell") => copies = 0.0,
            Event::Eof => return Ok(()),
            _ => {}
        }
        // The first copy was counted with the archive.
        bytes += f64::max(copies - 1.0, 0.0) * (reader.buffer_position() - start) as f64;
        check_unpacked(bytes as u64)?;
    }
}

fn repeats(tag: &BytesStart, name: &str) -> f64 {
    let attribute = tag.try_get_attribute(name).ok().flatten();
    attribute.and_then(|attribute| attribute.value.parse::<u64>().ok()).map_or(1.0, |count| count as f64)
}
