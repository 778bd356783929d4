//! `tunelab fit`: one logistic regression for each requirement, and the layout that `analyze` shares with it.

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};
use tunelab_engine::bma::{INTERCEPT, Note, Regression, Term, fit};
use tunelab_engine::space::SemanticSpace;

use crate::data::{Data, DataArgs};
use crate::note;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    data: DataArgs,
    /// The model's variables, separated by commas; "" for the intercept alone [default: all]
    #[arg(long, value_name = "VARIABLES")]
    variables: Vec<String>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<String> {
    let Data { space, observations } = args.data.load()?;
    let all = args.variables.is_empty();
    let chosen = if all { (0..space.variables.len()).collect() } else { variables(&args.variables, &space)? };
    let mut regressions = vec![];
    for requirement in 0..space.requirements.len() {
        let regression = fit(&space, &observations, requirement, &chosen)?;
        report_notes(&space, requirement, &regression.notes);
        regressions.push(regression);
    }
    if args.json {
        return Ok(json_by_requirement(&space, regressions.iter().map(|found| as_json(&space, found)).collect()));
    }
    let reports = regressions.iter().zip(&space.requirements).map(|(found, about)| as_text(&space, &about.name, found));
    Ok(reports.collect::<Vec<_>>().join("\n"))
}

fn as_json(space: &SemanticSpace, regression: &Regression) -> Value {
    let by_term = |value: fn(&Term) -> f64| {
        regression.terms.iter().map(|term| (term.name(space), json!(value(term)))).collect::<Map<_, _>>()
    };
    json!({
        "observations": regression.observations,
        "log_likelihood": regression.log_likelihood,
        "null_log_likelihood": regression.null_log_likelihood,
        "likelihood_ratio": regression.likelihood_ratio,
        "likelihood_ratio_p": regression.likelihood_ratio_p,
        "pseudo_r_squared": regression.pseudo_r_squared,
        "bic": regression.bic,
        "coefficients": by_term(|term| term.estimate),
        "standard_errors": by_term(|term| term.standard_error),
        "p_values": by_term(|term| term.p_value),
        "notes": regression.notes.iter().map(|note| note.describe(space)).collect::<Vec<_>>(),
    })
}

fn as_text(space: &SemanticSpace, requirement: &str, regression: &Regression) -> String {
    let Regression { observations, parameters, log_likelihood, null_log_likelihood, likelihood_ratio, bic, .. } =
        regression;
    let row = |term: &Term| {
        let figures =
            [term.estimate, term.standard_error, term.z, term.p_value, term.interval.lower, term.interval.upper];
        [term.name(space)].into_iter().chain(figures.map(figure)).collect()
    };
    let rows: Vec<_> = regression.terms.iter().map(row).collect();
    format!(
        "{requirement}: {observations} observations\n\n{}\n\
         Log-likelihood {log_likelihood:.2}, against {null_log_likelihood:.2} for the {INTERCEPT} alone\n\
         Likelihood ratio {likelihood_ratio:.2} on {} degrees of freedom, p = {}\n\
         BIC = -2 x {log_likelihood:.2} + {parameters} x ln {observations} = {bic:.2}\n",
        table(&["", "estimate", "std. error", "z", "p", "2.5%", "97.5%"], &rows),
        parameters - 1,
        figure(regression.likelihood_ratio_p),
    )
}

/// The variables in lists separated by commas. A variable's own name may hold commas.
pub fn variables(lists: &[String], space: &SemanticSpace) -> Result<Vec<usize>> {
    let known: Vec<&str> = space.variables.iter().map(|variable| variable.name.as_str()).collect();
    let find = |name: &str| known.iter().position(|known| *known == name.trim());
    let names =
        lists.iter().flat_map(|list| if find(list).is_some() { vec![&list[..]] } else { list.split(',').collect() });
    let unknown = |name| format!("There is no variable {name:?}. The variables are {}.", known.join(", "));
    names.filter(|name| !name.trim().is_empty()).map(|name| find(name).with_context(|| unknown(name))).collect()
}

pub fn report_notes(space: &SemanticSpace, requirement: usize, notes: &[Note]) {
    let about = if space.requirements.len() > 1 {
        format!("{}: ", space.requirements[requirement].name)
    } else {
        String::new()
    };
    notes.iter().for_each(|found| note(format_args!("{about}{}", found.describe(space))));
}

/// One requirement's result as it is, or several under their names.
pub fn json_by_requirement(space: &SemanticSpace, mut results: Vec<Value>) -> String {
    let names = space.requirements.iter().map(|requirement| requirement.name.clone());
    let value = if results.len() == 1 { results.remove(0) } else { names.zip(results).collect() };
    format!("{value:#}\n")
}

/// Four decimals, or four digits where that would show too few or too many.
pub fn figure(value: f64) -> String {
    if value == 0.0 || (1e-3..1e6).contains(&value.abs()) { format!("{value:.4}") } else { format!("{value:.3e}") }
}

/// Aligned columns: names on the left, then figures.
pub fn table(header: &[&str], rows: &[Vec<String>]) -> String {
    let header: Vec<String> = header.iter().map(|&title| title.into()).collect();
    let lines = || [&header].into_iter().chain(rows);
    let widths: Vec<usize> =
        (0..header.len()).map(|at| lines().map(|line| line[at].chars().count()).max().unwrap_or(0)).collect();
    let cell = |(at, (cell, &width)): (usize, (&String, &usize))| {
        if at == 0 { format!("{cell:width$}") } else { format!("  {cell:>width$}") }
    };
    lines().map(|line| line.iter().zip(&widths).enumerate().map(cell).collect::<String>() + "\n").collect()
}
