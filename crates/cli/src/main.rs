//! Tunelab on the command line: results go to standard output; notes, progress and errors to standard error.

mod analyze;
mod cases;
mod data;
mod experiment;
mod explain;
mod export;
mod files;
mod fit;
mod knowledge;
mod plan;
mod pool;
mod predict;
mod simulate;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

/// Learn from observations which variables decide a requirement, and plan adaptations.
#[derive(Parser)]
#[command(name = "tunelab", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Average every logistic model: which variables matter, and which models explain the data
    Analyze(analyze::Args),
    /// Fit one logistic regression
    Fit(fit::Args),
    /// Write each requirement's probability in each case, as CSV
    Predict(predict::Args),
    /// Write an adaptation for each case, as CSV
    Plan(plan::Args),
    /// Score the classifiers, and rank the variables by SHAP, permutation importance and inclusion
    Explain(explain::Args),
    /// Write a table as it was understood: clean CSV, its space file, or an R script
    Export(export::Args),
    /// Write observations of a built-in scenario, as CSV
    Simulate(simulate::Args),
    /// Run one of the papers' experiments, and write its table as CSV
    Experiment(experiment::Args),
}

fn run(command: Command) -> Result<()> {
    let output = match command {
        Command::Analyze(args) => analyze::run(args),
        Command::Fit(args) => fit::run(args),
        Command::Predict(args) => predict::run(args),
        Command::Plan(args) => plan::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Export(args) => export::run(args),
        Command::Simulate(args) => simulate::run(args),
        Command::Experiment(args) => experiment::run(args),
    }?;
    let mut stdout = io::stdout().lock();
    stdout.write_all(output.as_bytes()).and_then(|()| stdout.flush()).context("The result could not be written")
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tell("error", format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Says what was assumed, merged or left out.
fn note(text: impl Display) {
    tell("note", text);
}

fn tell(kind: &str, text: impl Display) {
    // If standard error is closed, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{kind}: {text}");
}
