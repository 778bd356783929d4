//! The user's table, as far as the main thread knows it.

use tunelab_import::Schema;

/// A table whose observations the engine worker holds.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenTable {
    /// What the engine worker keeps them under.
    pub key: u32,
    pub name: String,
    /// It describes a valid space.
    pub schema: Schema,
    /// The complete rows.
    pub rows: usize,
}
