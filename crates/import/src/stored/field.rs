//! A field as space files and projects spell it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tunelab_engine::space::{Domain, Preference};

use crate::error::{Result, ensure, list, quote, refusal};
use crate::{Field, Satisfied, Usage, number};

const USAGES: [(&str, Usage); 4] = [
    ("configuration", Usage::Configuration),
    ("environment", Usage::Environment),
    ("requirement", Usage::Requirement),
    ("ignored", Usage::Ignored),
];
const PREFERENCES: [(&str, Preference); 2] = [("low", Preference::Low), ("high", Preference::High)];

#[derive(Default, Serialize, Deserialize)]
pub(super) struct StoredField {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<String>,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    levels: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prefer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    satisfied: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<f64>,
    #[serde(flatten)]
    pub unknown: BTreeMap<String, Value>,
}

fn spelling<T: PartialEq>(keywords: &[(&str, T)], meaning: T) -> Option<String> {
    keywords.iter().find(|keyword| keyword.1 == meaning).map(|keyword| keyword.0.into())
}

/// JSON has only finite numbers, and a half-edited field must not make its project unreadable.
fn finite(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(f64::MIN, f64::MAX) }
}

impl StoredField {
    /// What a field says as a variable.
    pub fn variable(field: &Field) -> Self {
        let kind = match field.domain {
            Domain::Continuous { .. } => "continuous",
            Domain::Integer { .. } => "integer",
            Domain::Categorical { .. } => "categorical",
        };
        let levels = field.domain.levels();
        let (min, max) = levels.is_none().then(|| field.domain.bounds()).unzip();
        Self {
            name: field.name.clone(),
            role: spelling(&USAGES, field.usage),
            kind: Some(kind.into()),
            min: min.map(finite),
            max: max.map(finite),
            levels: levels.map(|levels| levels.iter().map(|level| json!(level)).collect()),
            unit: Some(field.unit.clone()).filter(|unit| !unit.is_empty()),
            cost: Some(field.cost).filter(|&cost| cost != 1.0 || field.usage == Usage::Configuration),
            prefer: field.prefer.and_then(|prefer| spelling(&PREFERENCES, prefer)),
            ..Self::default()
        }
    }

    /// Adds what a field says as a requirement.
    pub fn with_requirement(self, field: &Field) -> Self {
        let satisfied = match &field.satisfied {
            Satisfied::Values(values) if values.len() == 1 => json!(values[0]),
            Satisfied::Values(values) => json!(values),
            Satisfied::Under(threshold) => json!({ "under": finite(*threshold) }),
            Satisfied::AtMost(threshold) => json!({ "at_most": finite(*threshold) }),
            Satisfied::Over(threshold) => json!({ "over": finite(*threshold) }),
            Satisfied::AtLeast(threshold) => json!({ "at_least": finite(*threshold) }),
        };
        Self { name: field.name.clone(), satisfied: Some(satisfied), target: Some(field.target), ..self }
    }

    /// The field of an entry that has a role and a type.
    pub fn to_field(&self) -> Result<Field> {
        let field = Field::new(self.name.trim(), self.keyword("role", &self.role, &USAGES)?, self.domain()?);
        Ok(Field {
            unit: self.unit.clone().unwrap_or_default(),
            cost: self.cost.unwrap_or(field.cost),
            prefer: self.prefer.is_some().then(|| self.keyword("prefer", &self.prefer, &PREFERENCES)).transpose()?,
            target: self.target.unwrap_or(field.target),
            satisfied: self.satisfied()?,
            ..field
        })
    }

    /// The field of an entry in a space file's list of requirements.
    pub fn to_requirement(&self, default_target: f64) -> Result<Field> {
        ensure!(self.satisfied.is_some(), "The requirement {} needs \"satisfied\".", quote(&self.name));
        let field = Field::new(self.name.trim(), Usage::Requirement, Domain::categorical(&["false", "true"]));
        Ok(Field { target: self.target.unwrap_or(default_target), satisfied: self.satisfied()?, ..field })
    }

    fn keyword<T: Copy>(&self, key: &str, written: &Option<String>, keywords: &[(&str, T)]) -> Result<T> {
        let written = written.as_deref().unwrap_or_default().trim();
        let found = keywords.iter().find(|keyword| keyword.0.eq_ignore_ascii_case(written));
        found.map(|keyword| keyword.1).ok_or_else(|| {
            let allowed = list(&keywords.iter().map(|keyword| keyword.0).collect::<Vec<_>>());
            refusal!("The \"{key}\" of {} must be one of {allowed}, not {}.", quote(&self.name), quote(written))
        })
    }

    fn domain(&self) -> Result<Domain> {
        type Build = fn(&StoredField) -> Result<Domain>;
        const KINDS: [(&str, Build); 4] = [
            ("continuous", |field| field.bounds().map(|(min, max)| Domain::Continuous { min, max })),
            ("integer", |field| field.bounds().map(|(min, max)| Domain::Integer { min, max })),
            ("categorical", StoredField::categories),
            ("boolean", |field| match field.levels {
                Some(_) => field.categories(),
                None => Ok(Domain::categorical(&["false", "true"])),
            }),
        ];
        self.keyword("type", &self.kind, &KINDS)?(self)
    }

    fn bounds(&self) -> Result<(f64, f64)> {
        self.min.zip(self.max).ok_or_else(|| refusal!("{} needs \"min\" and \"max\".", quote(&self.name)))
    }

    fn categories(&self) -> Result<Domain> {
        let levels = self.levels.as_deref().and_then(texts);
        let levels = levels.ok_or_else(|| refusal!("{} needs a list of \"levels\".", quote(&self.name)))?;
        Ok(Domain::Categorical { levels })
    }

    fn satisfied(&self) -> Result<Satisfied> {
        let satisfied = match &self.satisfied {
            None => Some(Satisfied::Values(vec![])),
            Some(Value::Array(values)) => texts(values).map(Satisfied::Values),
            Some(Value::Object(rule)) if rule.len() == 1 => rule.iter().find_map(|(relation, threshold)| {
                let relation = match relation.as_str() {
                    "under" => Satisfied::Under,
                    "at_most" => Satisfied::AtMost,
                    "over" => Satisfied::Over,
                    "at_least" => Satisfied::AtLeast,
                    _ => return None,
                };
                threshold.as_f64().map(relation)
            }),
            Some(value) => texts(std::slice::from_ref(value)).map(Satisfied::Values),
        };
        satisfied.ok_or_else(|| {
            let forms = "a value, a list of values, or one of \"under\", \"at_most\", \"over\" and \"at_least\"";
            refusal!("The \"satisfied\" of {} must be {forms}, as in {{\"under\": 200}}.", quote(&self.name))
        })
    }
}

/// Values of a column, which people write with or without quotes.
fn texts(values: &[Value]) -> Option<Vec<String>> {
    let text = |value: &Value| match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(truth) => Some(truth.to_string()),
        other => other.as_f64().map(number::format),
    };
    values.iter().map(text).collect()
}
