//! The options that every command on a table shares, from the file to its observations.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tunelab_engine::observations::Observations;
use tunelab_engine::space::{Domain, SemanticSpace};
use tunelab_import::{Error, Kind, Notes, Project, Satisfied, Schema, Table, Usage, bind, read_space};

use crate::files::{self, ReadArgs};
use crate::note;

pub const DEFAULT_SEED: u64 = 1;

#[derive(clap::Args)]
pub struct DataArgs {
    /// Observations as CSV, TSV, text, xlsx or ods, or a saved project; - is standard input
    file: PathBuf,
    /// A space file, which declares the variables and requirements
    #[arg(long, value_name = "SPACE.json", conflicts_with_all = ["requirement", "categorical"])]
    space: Option<PathBuf>,
    /// A requirement: COLUMN, COLUMN=SATISFIED_VALUE, or a threshold such as "latency<200" [default: the last column]
    #[arg(long, value_name = "COLUMN[=VALUE]")]
    requirement: Vec<String>,
    /// Columns that a planner may set
    #[arg(long, value_name = "COLUMNS")]
    configuration: Vec<String>,
    /// Columns whose numbers are the codes of levels
    #[arg(long, value_name = "COLUMNS")]
    categorical: Vec<String>,
    /// Columns to leave out
    #[arg(long, value_name = "COLUMNS")]
    ignore: Vec<String>,
    /// The probability that every requirement must reach [default: 0.5 for one, 0.8 for several]
    #[arg(long, value_name = "P")]
    target: Option<f64>,
    /// Use only the first N rows
    #[arg(long, value_name = "N")]
    rows: Option<NonZeroUsize>,
    /// The seed of every random draw
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    pub seed: u64,
    #[command(flatten)]
    pub read: ReadArgs,
}

pub struct Data {
    pub space: SemanticSpace,
    pub observations: Arc<Observations>,
}

impl DataArgs {
    /// Reads the file and prints the notes on it.
    pub fn load(&self) -> Result<Data> {
        let (schema, observations) = self.bound()?;
        Ok(Data { space: schema.space()?, observations: Arc::new(observations) })
    }

    /// As [`Self::load`], with the schema in place of its space.
    pub fn bound(&self) -> Result<(Schema, Observations)> {
        let name = || self.file.display().to_string();
        let (table, saved) = self.open(&files::bytes(&self.file)?).with_context(name)?;
        table.notes().iter().for_each(note);
        let (mut schema, notes) = match (&self.space, saved) {
            (Some(path), _) => read_space(&files::bytes(path)?).with_context(|| path.display().to_string())?,
            (None, Some(saved)) if self.requirement.is_empty() => (saved, Notes::new()),
            _ => self.infer(&table).with_context(name)?,
        };
        notes.iter().for_each(note);
        self.edit(&mut schema, &table).with_context(name)?;
        let (observations, notes) =
            bind(&table, &schema, self.rows.map(NonZeroUsize::get)).map_err(with_flag).with_context(name)?;
        notes.iter().for_each(note);
        Ok((schema, observations))
    }

    fn open(&self, bytes: &[u8]) -> Result<(Table, Option<Schema>)> {
        match Kind::of(bytes) {
            Kind::Table => Ok((files::table(bytes, &self.read.options(), "--sheet")?, None)),
            Kind::Space => bail!("This is a space file. Pass it to --space, after the table."),
            Kind::Project => {
                let data = Project::<serde_json::Value>::read(bytes)?.data.context("The project holds no table.")?;
                Ok((data.table, Some(data.schema)))
            }
        }
    }

    fn infer(&self, table: &Table) -> Result<(Schema, Notes)> {
        let rules = self.requirement.iter().map(|text| requirement(text, table)).collect::<Result<Vec<_>>>()?;
        let (mut schema, notes) = Schema::infer(table, &rules.iter().map(|rule| rule.0).collect::<Vec<_>>())?;
        for field in &mut schema.fields {
            let mut own = rules.iter().filter(|rule| rule.0 == field.name).filter_map(|rule| rule.1.clone());
            let Some(mut satisfied) = own.next() else { continue };
            for rule in own {
                match (&mut satisfied, rule) {
                    (Satisfied::Values(values), Satisfied::Values(more)) => values.extend(more),
                    _ => bail!("{:?} can have one threshold or several values, not more.", field.name),
                }
            }
            field.satisfied = satisfied;
        }
        Ok((schema, notes))
    }

    fn edit(&self, schema: &mut Schema, table: &Table) -> Result<()> {
        let (configuration, ignored) = (columns(&self.configuration, table)?, columns(&self.ignore, table)?);
        let categorical = columns(&self.categorical, table)?;
        for field in &mut schema.fields {
            field.target = self.target.unwrap_or(field.target);
            let Ok(column) = table.column_name(&field.name) else { continue };
            if categorical.contains(&column) {
                field.domain = Domain::Categorical { levels: table.levels(column)? };
            }
            if configuration.contains(&column) {
                ensure!(field.usage != Usage::Requirement, "{column:?} is a requirement, so no planner may set it.");
                field.usage = Usage::Configuration;
            }
            if ignored.contains(&column) {
                field.usage = Usage::Ignored;
            }
        }
        Ok(())
    }
}

/// The columns in lists separated by commas. A column's own name may hold commas.
fn columns<'a>(lists: &[String], table: &'a Table) -> Result<Vec<&'a str>> {
    let names = lists.iter().flat_map(|list| match table.column_name(list) {
        Ok(_) => vec![list.as_str()],
        Err(_) => list.split(',').collect(),
    });
    Ok(names.map(|name| table.column_name(name)).collect::<Result<_, _>>()?)
}

/// Splits `ok=yes` or `latency<=200` at the last sign that follows a column's name, since names may hold signs too.
fn requirement<'a>(text: &str, table: &'a Table) -> Result<(&'a str, Option<Satisfied>)> {
    let signs = || text.match_indices(['=', '<', '>']).map(|(at, _)| at);
    let end = signs().chain([text.len()]).rfind(|&end| table.column_name(&text[..end]).is_ok());
    let (name, rule) = text.split_at(end.or(signs().next()).unwrap_or(text.len()));
    let column = table.column_name(name)?;
    let operand = rule.trim_start_matches(['=', '<', '>']);
    let relation = match &rule[..rule.len() - operand.len()] {
        "" => return Ok((column, None)),
        "<" => Satisfied::Under,
        "<=" => Satisfied::AtMost,
        ">" => Satisfied::Over,
        ">=" => Satisfied::AtLeast,
        _ => return Ok((column, Some(Satisfied::Values(vec![rule[1..].trim().into()])))),
    };
    let threshold = operand.trim().parse().ok().filter(|threshold: &f64| threshold.is_finite());
    Ok((column, Some(relation(threshold.with_context(|| format!("The threshold in {text:?} is not a number."))?))))
}

fn with_flag(error: Error) -> anyhow::Error {
    match &error {
        Error::Undecided { column, values } => match values.last() {
            Some(value) => {
                anyhow!("{error} Pass, say, --requirement {:?}, once for each.", format!("{column}={value}"))
            }
            None => anyhow!("{error} Pass, say, --requirement {:?}, or name another column.", format!("{column}<200")),
        },
        _ => error.into(),
    }
}
