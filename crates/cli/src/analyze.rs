//! `tunelab analyze`: the posterior over models, for each requirement.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use serde_json::{Map, Value, json};
use tunelab_engine::bma::{Coefficient, Evidence, INTERCEPT, Method, ModelPrior, Search, Settings, Summary, analyze};
use tunelab_engine::job::finish;
use tunelab_engine::space::SemanticSpace;

use crate::data::{Data, DataArgs};
use crate::fit::{figure, json_by_requirement, report_notes, table, variables};
use crate::pool::Threads;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    data: DataArgs,
    /// How to search the models
    #[arg(long, value_enum, default_value_t = MethodArg::Auto)]
    method: MethodArg,
    /// The prior over models: uniform, bernoulli:P or beta-binomial[:ALPHA,BETA]
    #[arg(long, default_value = "uniform", value_parser = model_prior)]
    prior: ModelPrior,
    /// One variable's own prior probability of inclusion
    #[arg(long, value_name = "VARIABLE=P")]
    variable_prior: Vec<String>,
    /// Variables that are in every model
    #[arg(long, value_name = "VARIABLES")]
    always: Vec<String>,
    /// Variables that are in no model
    #[arg(long, value_name = "VARIABLES")]
    never: Vec<String>,
    /// What weighs a model: bic, aic or g-prior[:G], where G defaults to the number of observations
    #[arg(long, default_value = "bic", value_parser = evidence)]
    evidence: Evidence,
    /// Average only the models that the best one beats by at most these odds, such as 20
    #[arg(long, value_name = "ODDS", value_parser = odds)]
    occam_window: Option<f64>,
    /// How many models to list, up to 1024
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodArg {
    Auto,
    Exhaustive,
    Mcmc,
}

fn number(text: &str, allowed: fn(f64) -> bool, expected: &str) -> Result<f64> {
    let number = text.trim().parse().ok().filter(|&number: &f64| number.is_finite() && allowed(number));
    number.with_context(|| format!("{text:?} is not {expected}"))
}

fn positive(text: &str) -> Result<f64> {
    number(text, |number| number > 0.0, "a positive number")
}

fn odds(text: &str) -> Result<f64> {
    number(text, |odds| odds >= 1.0, "a number from 1 up")
}

fn model_prior(text: &str) -> Result<ModelPrior> {
    Ok(match text.split([':', ',']).collect::<Vec<_>>()[..] {
        ["uniform"] => ModelPrior::Uniform,
        ["bernoulli", text] => {
            ModelPrior::Bernoulli { probability: number(text, |p| p > 0.0 && p < 1.0, "strictly between 0 and 1")? }
        }
        ["beta-binomial"] => ModelPrior::BetaBinomial { alpha: 1.0, beta: 1.0 },
        ["beta-binomial", alpha, beta] => ModelPrior::BetaBinomial { alpha: positive(alpha)?, beta: positive(beta)? },
        _ => bail!("choose uniform, bernoulli:P or beta-binomial[:ALPHA,BETA]"),
    })
}

fn evidence(text: &str) -> Result<Evidence> {
    Ok(match text.split(':').collect::<Vec<_>>()[..] {
        ["bic"] => Evidence::Bic,
        ["aic"] => Evidence::Aic,
        ["g-prior"] => Evidence::GPrior { g: None },
        ["g-prior", g] => Evidence::GPrior { g: Some(positive(g)?) },
        _ => bail!("choose bic, aic or g-prior[:G]"),
    })
}

impl Args {
    fn settings(&self, space: &SemanticSpace) -> Result<Settings> {
        let method = match self.method {
            MethodArg::Auto => Method::Auto,
            MethodArg::Exhaustive => Method::Exhaustive,
            MethodArg::Mcmc => Method::Mcmc,
        };
        let (prior, evidence, occam_window, seed) = (self.prior, self.evidence, self.occam_window, self.data.seed);
        let mut settings = Settings { method, prior, evidence, occam_window, seed, ..Settings::default() };
        let mut lists = vec![(self.always.clone(), 1.0), (self.never.clone(), 0.0)];
        for text in &self.variable_prior {
            let (name, probability) = text.rsplit_once('=').with_context(|| format!("{text:?} is not VARIABLE=P"))?;
            lists.push((vec![name.into()], number(probability, |p| (0.0..=1.0).contains(&p), "a probability")?));
        }
        for (names, probability) in lists {
            for index in variables(&names, space)? {
                let name = &space.variables[index].name;
                let earlier = settings.variable_priors.insert(name.clone(), probability);
                ensure!(earlier.is_none_or(|earlier| earlier == probability), "{name:?} was given two priors.");
            }
        }
        Ok(settings)
    }
}

pub fn run(args: Args) -> Result<String> {
    let Data { space, observations } = args.data.load()?;
    let settings = args.settings(&space)?;
    let mut summaries = vec![];
    for requirement in 0..space.requirements.len() {
        let mut summary =
            finish(analyze(&space, &observations, requirement, &settings, &Threads::new(), |_| {}))?.summary;
        summary.models.truncate(args.top);
        report_notes(&space, requirement, &summary.notes);
        summaries.push(summary);
    }
    if args.json {
        return Ok(json_by_requirement(&space, summaries.iter().map(|summary| as_json(&space, summary)).collect()));
    }
    let reports =
        summaries.iter().zip(&space.requirements).map(|(summary, about)| as_text(&space, &about.name, summary));
    Ok(reports.collect::<Result<Vec<_>>>()?.join("\n"))
}

/// Each coefficient with its variable and its name.
fn coefficients<'a>(space: &SemanticSpace, summary: &'a Summary) -> Vec<(usize, String, &'a Coefficient)> {
    let variables = summary.variables.iter().enumerate();
    let all = variables.flat_map(|(index, variable)| variable.coefficients.iter().map(move |one| (index, one)));
    all.map(|(index, coefficient)| (index, coefficient.name(&space.variables[index]), coefficient)).collect()
}

fn names<'a>(space: &'a SemanticSpace, variables: &[usize]) -> Vec<&'a str> {
    variables.iter().map(|&index| space.variables[index].name.as_str()).collect()
}

fn as_json(space: &SemanticSpace, summary: &Summary) -> Value {
    let kept = || space.variables.iter().zip(&summary.variables).filter(|(_, found)| !found.coefficients.is_empty());
    let terms = coefficients(space, summary);
    let by_term = |value: fn(&Coefficient) -> Value| {
        let slopes = terms.iter().map(|(_, name, coefficient)| (name.clone(), value(coefficient)));
        [(INTERCEPT.into(), value(&summary.intercept))].into_iter().chain(slopes).collect::<Map<_, _>>()
    };
    let models = summary.models.iter().map(|model| {
        json!({
            "variables": names(space, &model.variables),
            "probability": model.probability,
            "log_likelihood": model.log_likelihood,
            "bic": model.bic,
            "log_odds": model.log_odds,
        })
    });
    let search = match summary.search {
        Search::Exhaustive { models, fitted } => json!({ "method": "exhaustive", "models": models, "fitted": fitted }),
        Search::Mcmc { chains, draws, fitted, converged, .. } => json!({
            "method": "mcmc", "chains": chains, "draws": draws, "fitted": fitted, "converged": converged,
            "error": kept().map(|(variable, found)| (variable.name.clone(), json!(found.error))).collect::<Map<_, _>>(),
        }),
    };
    json!({
        "observations": summary.observations,
        "inclusion": kept().map(|(variable, found)| (variable.name.clone(), json!(found.inclusion))).collect::<Map<_, _>>(),
        "mean": by_term(|coefficient| json!(coefficient.mean)),
        "sd": by_term(|coefficient| json!(coefficient.sd)),
        "interval": by_term(|coefficient| json!([coefficient.interval.lower, coefficient.interval.upper])),
        "models": models.collect::<Vec<_>>(),
        "median_model": names(space, &summary.median_model),
        "search": search,
        "notes": summary.notes.iter().map(|note| note.describe(space)).collect::<Vec<_>>(),
    })
}

fn as_text(space: &SemanticSpace, requirement: &str, summary: &Summary) -> Result<String> {
    let mut text =
        format!("{requirement}: satisfied in {} of {} observations\n", summary.satisfied, summary.observations);
    match summary.search {
        Search::Exhaustive { models, fitted } => {
            writeln!(text, "Exhaustive search of {models} models, of which {fitted} needed fitting")
        }
        Search::Mcmc { chains, draws, error, converged, .. } => {
            let ending = if converged { "" } else { " (stopped before converging)" };
            writeln!(text, "MCMC with {chains} chains and {draws} draws, Monte Carlo error at most {error:.3}{ending}")
        }
    }?;
    let row = |name: &str, inclusion: f64, found: &Coefficient| {
        let figures = [found.mean, found.sd, found.interval.lower, found.interval.upper].map(figure);
        [vec![name.into(), format!("{inclusion:.4}")], figures.into()].concat()
    };
    let mut rows = vec![row(INTERCEPT, 1.0, &summary.intercept)];
    for (variable, name, coefficient) in coefficients(space, summary) {
        rows.push(row(&name, summary.variables[variable].inclusion, coefficient));
    }
    writeln!(text, "\n{}", table(&["", "inclusion", "mean", "sd", "2.5%", "97.5%"], &rows))?;
    let models = summary.models.iter().map(|model| {
        let name = if model.variables.is_empty() {
            "(intercept only)".into()
        } else {
            names(space, &model.variables).join(" + ")
        };
        vec![name, format!("{:.4}", model.probability), format!("{:.2}", model.log_odds), format!("{:.2}", model.bic)]
    });
    Ok(text + &table(&["model", "probability", "log odds", "BIC"], &models.collect::<Vec<_>>()))
}
