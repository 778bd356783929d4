//! The user's table, as far as the main thread knows it.

use std::sync::Arc;

use leptos::prelude::*;
use tunelab_import::{Choice, Notes, Schema};
use tunelab_worker::files::{Handle, Stamp};
use web_sys::Blob;

use super::{Origin, Page, Setup};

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
#[derive(Clone, PartialEq)]
pub struct Kept {
    pub stamp: Stamp,
    /// `None` until the first save.
    pub schema: Option<Schema>,
    /// Without its page, since looking around is no edit.
    pub setup: Setup,
}

impl Kept {
    pub fn new(stamp: Stamp, schema: Option<Schema>, setup: &Setup) -> Self {
        Self { stamp, schema, setup: Setup { page: Page::default(), origin: Origin::Table, ..setup.clone() } }
    }
}
