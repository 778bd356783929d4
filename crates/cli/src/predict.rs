//! `tunelab predict`: each requirement's probability in each case.

use anyhow::{Context, Result};
use rayon::prelude::*;
use tunelab_engine::space::Points;
use tunelab_import::{number_cell, write_csv};

use crate::cases::CasesArgs;
use crate::data::DataArgs;
use crate::knowledge::PredictorArgs;

/// The cases that one thread predicts at a time.
const BATCH: usize = 256;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    cases: CasesArgs,
    #[command(flatten)]
    predictor: PredictorArgs,
    /// Add the ends of each probability's 95% interval
    #[arg(long)]
    intervals: bool,
    #[command(flatten)]
    data: DataArgs,
}

pub fn run(args: Args) -> Result<String> {
    let data = args.data.load()?;
    let cases = args.cases.load(&data.space, &args.data.read)?;
    let knowledge = args.predictor.knowledge(data, args.data.seed)?;
    let rows: Vec<_> = cases.rows().collect();
    let mut columns: Vec<(String, Vec<f64>)> = Vec::new();
    for (predictor, requirement) in knowledge.predictors.iter().zip(&knowledge.space.requirements) {
        let batches = rows.par_chunks(BATCH).map(|batch| Points::from_rows(cases.width(), batch));
        let probabilities = batches.flat_map_iter(|batch| predictor.probabilities(&batch)).collect();
        columns.push((format!("p_{}", requirement.name), probabilities));
        if args.intervals {
            let intervals: Option<Vec<_>> = rows.par_iter().map(|point| predictor.interval(point)).collect();
            let intervals = intervals.context("This predictor gives no intervals; bma and average do.")?;
            let (lower, upper) = intervals.iter().map(|interval| (interval.lower, interval.upper)).unzip();
            columns.push((format!("lower_{}", requirement.name), lower));
            columns.push((format!("upper_{}", requirement.name), upper));
        }
    }
    let header = columns.iter().map(|(name, _)| name.clone()).collect();
    let lines = (0..cases.len()).map(|row| columns.iter().map(|(_, values)| number_cell(values[row])).collect());
    Ok(write_csv([header].into_iter().chain(lines)))
}
