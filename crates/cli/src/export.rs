//! `tunelab export`: a table as it was understood, for other programs or for editing.

use anyhow::Result;
use tunelab_import::{observations_csv, r_script, write_space};

use crate::data::DataArgs;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The complete rows as plain CSV, with each requirement as true or false
    Csv,
    /// The space file, to edit and pass to --space
    Space,
    /// An R script that repeats the analysis with BAS, on the CSV saved as observations.csv
    R,
}

#[derive(clap::Args)]
pub struct Args {
    format: Format,
    #[command(flatten)]
    data: DataArgs,
}

pub fn run(args: Args) -> Result<String> {
    let (schema, observations) = args.data.bound()?;
    Ok(match args.format {
        Format::Csv => observations_csv(&schema.space()?, &observations),
        Format::Space => write_space(&schema),
        Format::R => r_script(&schema.space()?, "observations.csv"),
    })
}
