//! The user's table, as far as the main thread knows it.

use std::sync::Arc;

use leptos::prelude::*;
use tunelab_import::{Choice, Notes, Schema};
use tunelab_worker::files::{Handle, Stamp};
use web_sys::Blob;

/// A table whose observations the engine worker holds.
#[derive(Clone)]
pub struct OpenTable {
    /// What the engine worker keeps them under.
    pub key: u32,
    pub file: Arc<TableFile>,
    /// It describes a valid space.
    pub schema: Schema,
    /// The complete rows.
    pub rows: usize,
    /// What was assumed about the columns, and which rows were left out.
    pub notes: Notes,
}

/// A table's cells, which only the import worker reads.
pub struct TableFile {
    pub handle: Handle,
    pub blob: Blob,
    pub rows: usize,
    /// What was assumed in reading it.
    pub notes: Notes,
    /// The sheets of its workbook, if several hold tables.
    pub sheets: Vec<Choice>,
    pub kept: ArcRwSignal<Kept>,
}

/// Each opening of a file is a work of its own.
impl PartialEq for TableFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// What the browser's storage holds of a table.
#[derive(Clone)]
pub struct Kept {
    pub stamp: Stamp,
    pub schema: Option<Schema>,
    /// As JSON.
    pub settings: String,
}
