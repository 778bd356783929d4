//! The Analyze phase: from observations to a posterior over models.

use serde::{Deserialize, Serialize};

use super::exhaustive::{self, Outlook};
use super::fitter::Precision;
use super::model::Model;
use super::posterior::{Posterior, alone};
use super::study::{Scope, Study};
use super::{Average, Error, Method, RankedModel, Settings, Summary, sampler};
use crate::job::{Inline, Pool, finish};
use crate::observations::Observations;
use crate::space::SemanticSpace;

/// The automatic search is exhaustive up to this much estimated work, or this many variables in doubt.
const QUICK_WORK: f64 = 1.5e9;
const FEW_DOUBTFUL: usize = 10;
/// An exhaustive search is refused past this many, for the memory that its fits would take.
const MOST_DOUBTFUL: usize = 20;
/// Every model is listed for up to this many variables.
const MOST_LISTED: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    pub summary: Summary,
    pub averaged: Average,
    /// The most probable model.
    pub best: Average,
    /// The model of the variables that are more likely in than out.
    pub median: Average,
}

/// Averages the logistic models of one requirement. A long sampling run shows `on_partial` its answer so far.
pub async fn analyze(
    space: &SemanticSpace,
    observations: &Observations,
    requirement: usize,
    settings: &Settings,
    pool: &impl Pool,
    mut on_partial: impl FnMut(&Summary),
) -> Result<Analysis, Error> {
    pool.stage("Fitting the full model", 0.0..0.04);
    let mut study = Study::new(space, observations, requirement, Scope::Averaged(settings), pool).await?;
    let (summary, averaged) = search(&mut study, settings, pool, &mut on_partial).await?.summarise(&study);
    let mut models = vec![Model::of(&summary.models[0].variables), Model::of(&summary.median_model)];
    models.dedup();
    let fits = study.fit_all(&models, Precision::Full, pool).await;
    Ok(Analysis { summary, averaged, best: alone(&study, &fits[0]), median: alone(&study, &fits[fits.len() - 1]) })
}

async fn search(
    study: &mut Study,
    settings: &Settings,
    pool: &impl Pool,
    on_partial: &mut dyn FnMut(&Summary),
) -> Result<Posterior, Error> {
    let outlook = Outlook::new(study);
    let feasible = outlook.doubtful <= MOST_DOUBTFUL;
    let quick = outlook.doubtful <= FEW_DOUBTFUL || outlook.work <= QUICK_WORK;
    let most_fits = match settings.method {
        Method::Exhaustive if feasible => Some(1 << MOST_DOUBTFUL),
        // The estimate can be too low, and then sampling takes over.
        Method::Auto if feasible && quick => Some((4 << outlook.doubtful).max(1 << 14)),
        _ => None,
    };
    if let Some(most_fits) = most_fits
        && let Some(posterior) = exhaustive::search(study, &outlook, most_fits, settings.window(), pool).await
    {
        return Ok(posterior);
    }
    if settings.method == Method::Exhaustive {
        return Err(Error::Exhaustive(outlook.doubtful));
    }
    Ok(sampler::search(study, settings, pool, on_partial).await)
}

/// Every model that the prior allows, however unlikely, best first, each with its predictor.
pub fn all_models(
    space: &SemanticSpace,
    observations: &Observations,
    requirement: usize,
    settings: &Settings,
) -> Result<Vec<(RankedModel, Average)>, Error> {
    let study = finish(Study::new(space, observations, requirement, Scope::Averaged(settings), &Inline))?;
    let prior = &study.fitter.prior;
    if prior.free.len() > MOST_LISTED {
        return Err(Error::Listing { variables: prior.free.len(), most: MOST_LISTED });
    }
    let mut models = vec![prior.base];
    for &variable in &prior.free {
        let growing = models.iter().filter(|model| model.size() < prior.most);
        models.extend(growing.map(|model| model.flipped(&[variable])).collect::<Vec<_>>());
    }
    let fits = models.iter().map(|&model| study.fit(model, Precision::Full)).collect();
    let Posterior { fits, members, mass, .. } = Posterior::exact(&study, fits, models.len(), f64::INFINITY);
    Ok(members.iter().map(|&(index, _)| (study.ranked(&fits[index], mass), alone(&study, &fits[index]))).collect())
}
