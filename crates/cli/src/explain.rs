//! `tunelab explain`: how well the classifiers predict, and what their predictions depend on.

use std::sync::Arc;

use anyhow::Result;
use serde_json::{Map, Value, json};
use tunelab_engine::bma::{Settings, analyze};
use tunelab_engine::explain::{Comparison, Dependence, Shap, Spread};
use tunelab_engine::job::finish;
use tunelab_engine::knowledge::{dependence, permutation, shap};
use tunelab_engine::learn::RequirementReport;
use tunelab_engine::numeric::argsort_descending;
use tunelab_engine::space::SemanticSpace;

use crate::data::DataArgs;
use crate::fit::{json_by_requirement, table};
use crate::knowledge::PredictorArgs;
use crate::pool::Threads;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    predictor: PredictorArgs,
    /// Give permutation importance as a quotient of log losses, not their difference
    #[arg(long)]
    quotient: bool,
    /// How many observations to compute SHAP values for
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    shap_rows: u32,
    /// Write JSON, which also has the calibration and the partial dependence curves
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: DataArgs,
}

/// What was found for one requirement.
struct Findings<'a> {
    report: &'a RequirementReport,
    shap: Shap,
    permutation: Vec<Spread>,
    inclusion: Vec<f64>,
}

pub fn run(args: Args) -> Result<String> {
    let (data, seed) = (args.data.load()?, args.data.seed);
    let (learnt, pool) = (Arc::new(args.predictor.learn(&data, seed)?), Threads::new());
    let (space, settings) = (&data.space, Settings { seed, ..Settings::default() });
    let comparison = if args.quotient { Comparison::Quotient } else { Comparison::Difference };
    let explained =
        finish(shap(&pool, &learnt, args.shap_rows as usize)).into_iter().zip(finish(permutation(&pool, &learnt)));
    let mut all = Vec::new();
    for (requirement, (shap, permutation)) in explained.enumerate() {
        let summary = finish(analyze(space, &data.observations, requirement, &settings, &pool, |_| {}))?.summary;
        let inclusion = summary.variables.iter().map(|variable| variable.inclusion).collect();
        let report = &learnt.report.requirements[requirement];
        all.push(Findings { report, shap, permutation: permutation.importance(comparison), inclusion });
    }
    if args.json {
        let curves: Vec<_> =
            (0..space.variables.len()).map(|variable| finish(dependence(&pool, &learnt, variable, 0))).collect();
        let results = all.iter().enumerate().map(|(requirement, found)| found.json(space, &curves, requirement));
        return Ok(json_by_requirement(space, results.collect()));
    }
    let reports = all.iter().zip(&space.requirements).map(|(found, about)| found.text(space, &about.name));
    Ok(reports.collect::<Vec<_>>().join("\n"))
}

impl Findings<'_> {
    fn json(&self, space: &SemanticSpace, curves: &[Dependence], requirement: usize) -> Value {
        let by_variable = |value: &dyn Fn(usize) -> Value| -> Map<_, _> {
            space.variables.iter().enumerate().map(|(index, variable)| (variable.name.clone(), value(index))).collect()
        };
        let scores = self.report.scores.iter().map(|score| {
            (
                score.learner.name().into(),
                json!({ "auc": score.auc, "log_loss": score.log_loss, "calibration": score.calibration }),
            )
        });
        let weights = self.report.weights.iter().map(|(member, weight)| (member.name().into(), json!(weight)));
        let importance = self.shap.importance();
        json!({
            "predictor": self.report.chosen,
            "held_out": scores.collect::<Map<_, _>>(),
            "weights": weights.collect::<Map<_, _>>(),
            "shap": {
                "method": self.shap.method.describe(),
                "scale": self.shap.scale,
                "base": self.shap.base,
                "error": self.shap.error(),
                "importance": by_variable(&|index| json!(importance[index])),
            },
            "permutation": by_variable(&|index| json!(self.permutation[index])),
            "inclusion": by_variable(&|index| json!(self.inclusion[index])),
            "dependence": by_variable(&|index| {
                let Dependence { grid, requirements, summary, .. } = &curves[index];
                let grid = space.variables[index].domain.levels().map_or(json!(grid), |levels| json!(levels));
                json!({ "grid": grid, "pdp": requirements[requirement].mean, "summary": summary.mean })
            }),
        })
    }

    fn text(&self, space: &SemanticSpace, requirement: &str) -> String {
        let Self { report, shap, permutation, inclusion } = self;
        let figure = |value: f64| format!("{value:.4}");
        let scores = report.scores.iter().map(|score| {
            let weight = report.weights.iter().find(|(member, _)| *member == score.learner).map(|&(_, weight)| weight);
            let figures = [score.auc, Some(score.log_loss), weight].map(|value| value.map_or("-".into(), figure));
            [vec![score.learner.title().into()], figures.into()].concat()
        });
        let importance = shap.importance();
        let variables = argsort_descending(&importance).into_iter().map(|index| {
            let figures = [importance[index], permutation[index].mean, permutation[index].deviation, inclusion[index]];
            [vec![space.variables[index].name.clone()], figures.map(figure).into()].concat()
        });
        let error =
            if shap.error() > 0.0 { format!(", standard error {:.4} a value", shap.error()) } else { String::new() };
        format!(
            "{requirement}: predicted by the {}\n\n{}\n{}\nSHAP is in {}, over {} observations, {}{error}.\n",
            report.chosen.title().to_lowercase(),
            table(&["held out", "AUC", "log loss", "weight"], &scores.collect::<Vec<_>>()),
            table(&["variable", "mean |SHAP|", "permutation", "sd", "inclusion"], &variables.collect::<Vec<_>>()),
            shap.scale.title(),
            shap.points.len(),
            shap.method.describe(),
        )
    }
}
