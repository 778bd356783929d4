//! The file of cases to predict or plan for.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tunelab_engine::space::{Points, SemanticSpace};
use tunelab_import::{ReadOptions, cases};

use crate::files::{self, ReadArgs};
use crate::note;

#[derive(clap::Args)]
pub struct CasesArgs {
    /// A table with a row for each case and a column for each variable; other columns are ignored
    #[arg(long, value_name = "CASES.csv")]
    cases: PathBuf,
    /// The sheet of the cases, if they are in a workbook
    #[arg(long, value_name = "NAME")]
    cases_sheet: Option<String>,
}

impl CasesArgs {
    /// The cases may come from another program than the observations, so of `read` only the decimal mark applies.
    pub fn load(&self, space: &SemanticSpace, read: &ReadArgs) -> Result<Points> {
        let (bytes, name) = (files::bytes(&self.cases)?, || self.cases.display().to_string());
        let (decimal, sheet) = (read.options().decimal, self.cases_sheet.clone());
        let options = ReadOptions { decimal, sheet, ..ReadOptions::default() };
        let table = files::table(&bytes, &options, "--cases-sheet").with_context(name)?;
        let (points, notes) = cases(&table, space).with_context(name)?;
        table.notes().iter().chain(&notes).for_each(|text| note(format_args!("{}: {text}", name())));
        Ok(points)
    }
}
