//! Space files: a schema's variables and requirements, for people to write and read.

use serde::Deserialize;

use super::field::StoredField;
use super::{Version, to_json, unreadable};
use crate::error::{Result, quote};
use crate::{Notes, Schema, limits, read};

#[derive(Deserialize)]
#[serde(expecting = "an object with variables and requirements")]
struct SpaceFile {
    #[serde(default, rename = "version")]
    _version: Version,
    variables: Vec<StoredField>,
    requirements: Vec<StoredField>,
}

/// A schema that is known to give a space.
pub fn read_space(bytes: &[u8]) -> Result<(Schema, Notes)> {
    limits::check_bytes("The space file", bytes.len() as u64, limits::SPACE_BYTES)?;
    let (text, mut notes) = read::decode(bytes, None)?;
    let file: SpaceFile = serde_json::from_str(&text).map_err(|error| unreadable("space file", &error))?;
    for entry in file.variables.iter().chain(&file.requirements) {
        let note =
            |key: &String| format!("The key {} of {} is unknown and was ignored.", quote(key), quote(&entry.name));
        notes.extend(entry.unknown.keys().map(note));
    }
    let target = Schema::default_target(file.requirements.len());
    let requirements = file.requirements.iter().map(|entry| entry.to_requirement(target));
    let fields = file.variables.iter().map(StoredField::to_field).chain(requirements).collect::<Result<_>>()?;
    let schema = Schema { fields };
    schema.space()?;
    Ok((schema, notes))
}

/// One line for each variable and requirement. Ignored columns are left out.
pub fn write_space(schema: &Schema) -> String {
    let lines = |entries: Vec<StoredField>| entries.iter().map(to_json).collect::<Vec<_>>().join(",\n    ");
    let variables = lines(schema.variables().map(StoredField::variable).collect());
    let requirements =
        lines(schema.requirements().map(|field| StoredField::default().with_requirement(field)).collect());
    format!(
        "{{\n  \"version\": {},\n  \"variables\": [\n    {variables}\n  ],\n  \"requirements\": [\n    {requirements}\n  ]\n}}\n",
        u32::from(Version)
    )
}
