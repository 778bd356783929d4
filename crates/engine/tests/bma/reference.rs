//! Agreement with the paper, and with R as the scripts in tests/fixtures/reference ran it.

use std::fs;

use serde_json::Value;
use tunelab_engine::bma::{Evidence, ModelPrior, Settings, fit};
use tunelab_engine::predictor::Predictor;

use crate::table::Table;
use crate::{analyze, assert_close, attempt, authors, fixture, inclusion, path};

fn reference(name: &str) -> Value {
    serde_json::from_slice(&fs::read(path(&format!("tests/fixtures/reference/{name}.json"))).unwrap()).unwrap()
}

fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(values) => values.iter().flat_map(numbers).collect(),
        Value::Object(values) => values.values().flat_map(numbers).collect(),
        _ => value.as_f64().into_iter().collect(),
    }
}

fn assert_enumeration(table: &Table, expected: &Value) {
    let analysis = analyze(table);
    let summary = &analysis.summary;
    assert_close(&inclusion(summary), &numbers(&expected["inclusion"]), 1e-5);
    let slopes = summary.variables.iter().flat_map(|variable| &variable.coefficients);
    let (means, sds): (Vec<_>, Vec<_>) = [&summary.intercept].into_iter().chain(slopes).map(|c| (c.mean, c.sd)).unzip();
    assert_close(&means, &numbers(&expected["mean"]), 1e-5);
    assert_close(&sds, &numbers(&expected["sd"]), 1e-5);
    let models: Vec<_> = summary.models[..5].iter().flat_map(|m| [m.probability, m.log_likelihood, m.bic]).collect();
    assert_close(&models, &numbers(&expected["models"]), 1e-5);
    let predictions = analysis.averaged.probabilities(&table.observations.select(0..5).points());
    assert_close(&predictions, &numbers(&expected["first_predictions"]), 1e-5);
}

#[test]
fn the_clean_table_matches_enumeration_in_r() {
    assert_enumeration(&fixture("awkward/clean"), &reference("awkward-clean"));
}

#[test]
fn the_authors_table_matches_enumeration_in_r() {
    let Some(table) = authors("tune-robot-462") else { return };
    assert_enumeration(&table, &reference("tune-robot-462"));
}

#[test]
fn the_papers_table_3_comes_out_to_its_printed_digits() {
    let Some(table) = authors("tune-robot-462") else { return };
    let found = fit(&table.space, &table.observations.select(0..400), 0, &[1, 4, 5, 8]).unwrap();
    let estimates: Vec<_> = found.terms.iter().map(|term| term.estimate).collect();
    assert_close(&estimates, &[-5.9814, 0.0806, 0.9603, 0.0409, 0.0532], 5e-5);
    assert_close(&[found.log_likelihood, found.null_log_likelihood], &[-213.58, -260.19], 5e-3);
    assert_close(&[found.likelihood_ratio_p], &[2.701e-19], 5e-23);
}

#[test]
fn a_regression_matches_glm() {
    let (Table { space, observations }, expected) = (fixture("reference/table-7x150"), reference("priors-7x150"));
    let found = fit(&space, &observations, 0, &[4, 0, 1]).unwrap();
    let terms = found.terms.iter().flat_map(|term| [term.estimate, term.standard_error, term.z, term.p_value]);
    assert_close(&terms.chain([found.likelihood_ratio_p]).collect::<Vec<_>>(), &numbers(&expected["regression"]), 1e-6);
}

#[test]
fn every_prior_and_evidence_matches_bas() {
    let (table, expected) = (fixture("reference/table-7x150"), reference("priors-7x150"));
    let weighed = |evidence| Settings { evidence, ..Settings::default() };
    let believing = |prior| Settings { prior, ..Settings::default() };
    let own = |priors: &[(&str, f64)]| Settings {
        variable_priors: priors.iter().map(|&(name, prior)| (name.into(), prior)).collect(),
        ..Settings::default()
    };
    for (name, settings) in [
        ("bic", Settings::default()),
        ("aic", weighed(Evidence::Aic)),
        ("g_rows", weighed(Evidence::GPrior { g: None })),
        ("g_4", weighed(Evidence::GPrior { g: Some(4.0) })),
        ("bernoulli", believing(ModelPrior::Bernoulli { probability: 0.2 })),
        ("beta_binomial", believing(ModelPrior::BetaBinomial { alpha: 2.0, beta: 5.0 })),
        ("own", own(&[("x1", 0.9), ("x2", 0.1), ("x5", 0.3)])),
        ("always", own(&[("x3", 1.0)])),
    ] {
        println!("{name}");
        let summary = attempt(&table, &settings).unwrap().summary;
        let means = summary.variables.iter().map(|variable| variable.coefficients[0].mean);
        assert_close(&[inclusion(&summary), means.collect()].concat(), &numbers(&expected[name]), 1e-5);
    }
}
