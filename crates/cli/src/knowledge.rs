//! The choice of predictor, for the commands that predict, plan or explain.

use std::sync::Arc;

use anyhow::Result;
use tunelab_engine::bma::{Average, Settings, analyze};
use tunelab_engine::job::finish;
use tunelab_engine::knowledge::{Knowledge, Learnt, learn};
use tunelab_engine::learn::{Kind, Training};
use tunelab_engine::predictor::Predictor;

use crate::data::Data;
use crate::fit::report_notes;
use crate::note;
use crate::pool::Threads;

#[derive(clap::Args)]
pub struct PredictorArgs {
    /// bma, logistic, tree, forest, boosting, neural, best or average [default: bma or average, by held-out loss]
    #[arg(long, value_name = "K")]
    predictor: Option<Kind>,
}

impl PredictorArgs {
    /// Trains and cross-validates, and says what predicts.
    pub fn learn(&self, data: &Data, seed: u64) -> Result<Learnt> {
        let averages = matches!(self.predictor, None | Some(Kind::Bma | Kind::Best | Kind::Average));
        let averaged = if averages { averaged(data, seed)? } else { vec![] };
        let training = Training { kind: self.predictor, seed, ..Training::default() };
        let learnt = finish(learn(&Threads::new(), &data.space, &data.observations, training, &averaged))?;
        note(learnt.report.summary());
        Ok(learnt)
    }

    /// As [`Self::learn`], but `bma` needs no cross-validation just to predict.
    pub fn knowledge(&self, data: Data, seed: u64) -> Result<Knowledge> {
        if self.predictor != Some(Kind::Bma) {
            return Ok(self.learn(&data, seed)?.knowledge());
        }
        let predictors = averaged(&data, seed)?.into_iter().map(|average| average as Arc<dyn Predictor>).collect();
        Ok(Knowledge::new(data.space, data.observations, predictors))
    }
}

/// Each requirement's averaged logistic models, with the notes on them printed.
fn averaged(Data { space, observations }: &Data, seed: u64) -> Result<Vec<Arc<Average>>> {
    let settings = Settings { seed, ..Settings::default() };
    let average = |requirement| {
        let analysis = finish(analyze(space, observations, requirement, &settings, &Threads::new(), |_| {}))?;
        report_notes(space, requirement, &analysis.summary.notes);
        Ok(Arc::new(analysis.averaged))
    };
    (0..space.requirements.len()).map(average).collect()
}
