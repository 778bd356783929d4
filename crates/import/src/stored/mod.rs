//! What users keep: space files, projects and links. All are versioned JSON with serde types of their own, so that the
//! types in memory can change while every old file still opens.

mod field;
mod link;
mod project;
mod space;

use serde::{Deserialize, Serialize};
use serde_json::error::Category;

pub use self::link::{decode_link, encode_link};
pub use self::project::{Dataset, Project, StoredSchema};
pub use self::space::{read_space, write_space};
use crate::error::{Error, refusal};

/// Which reader a file needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Table,
    Space,
    Project,
}

impl Kind {
    /// Told from the first bytes alone, so that a damaged file still reaches the reader that can say what is wrong.
    pub fn of(bytes: &[u8]) -> Self {
        let (start, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(4096)]);
        if !start.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
            return Self::Table;
        }
        let kind = |key| match key {
            "variables" | "requirements" => Some(Self::Space),
            "settings" | "data" => Some(Self::Project),
            _ => None,
        };
        start.split('"').find_map(kind).unwrap_or(Self::Project)
    }
}

const NEWER: &str = "it comes from a newer version of Tunelab";

/// A format's version. It is written first, so a newer file is refused before its content can confuse.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "u32")]
struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
    }
}

impl TryFrom<f64> for Version {
    type Error = &'static str;

    fn try_from(version: f64) -> Result<Self, Self::Error> {
        match version {
            1.0 => Ok(Self),
            1.0.. => Err(NEWER),
            _ => Err("its version is unknown"),
        }
    }
}

fn unreadable(what: &str, error: &serde_json::Error) -> Error {
    let cause = error.to_string();
    let cause = if cause.starts_with(NEWER) { NEWER } else { &cause[..cause.floor_char_boundary(300)] };
    let kind = match error.classify() {
        Category::Eof => "it is cut short: ",
        Category::Syntax => "it is not valid JSON: ",
        _ => "",
    };
    let cause = cause.replace(char::is_control, " ").replace("expected f64", "expected a number");
    refusal!("The {what} cannot be read: {kind}{cause}.")
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types have only string keys")
}
