//! The ranked table of models.

use leptos::prelude::*;
use tunelab_charts::format::{count, percent};
use tunelab_charts::{Cell, Table};
use tunelab_engine::bma::Summary;
use tunelab_engine::space::SemanticSpace;

use crate::figures::model_text;
use crate::state::{Page, app};
use crate::ui::glossary::Gloss;
use crate::ui::{Answer, DataTable, Panel, glossary};

const TERMS: &[Gloss] = &[
    ("posterior", glossary::POSTERIOR),
    ("median-probability model", "The model of those variables that are more likely in than out."),
    ("log odds", "The logarithm of how many times more probable a model is than the one with no variable."),
    ("BIC", glossary::BIC),
];

#[component]
pub fn Ranking() -> impl IntoView {
    let app = app();
    let open = move |rank: usize| {
        let model = app.with_summary(|_, summary| summary.models[rank].variables.clone());
        app.edit(|setup| (setup.model, setup.page) = (model, Page::Workbench));
    };
    let table = Signal::derive(move || app.with_summary(table).unwrap_or_default());
    view! {
        <div class="spread ranking">
            <Panel title="How do the models rank?">
                <Answer text=Signal::derive(move || app.with_summary(|_, summary| sentence(summary))) terms=TERMS />
                <DataTable name="models" table on_pick=open />
            </Panel>
        </div>
    }
}

fn sentence(Summary { models, median_model, .. }: &Summary) -> String {
    let rank = models.iter().position(|model| model.variables == *median_model);
    format!(
        "The search lists {}, with {} of the posterior between them, and the median-probability model {}. The order is by log odds, \
         which join the prior to the evidence, such as BIC. A rank opens its model on the workbench.",
        count(models.len(), "model"),
        percent(models.iter().map(|model| model.probability).sum::<f64>().min(1.0)),
        rank.map_or("is not among them".into(), |rank| format!("ranks {}", rank + 1)),
    )
}

fn table(space: &SemanticSpace, summary: &Summary) -> Table {
    let columns = ["Rank", "Variables", "Posterior", "Cumulative", "Log odds", "Log-likelihood", "Parameters", "BIC"];
    let (mut table, mut mass) = (Table::new(&columns), 0.0);
    for (rank, model) in summary.models.iter().enumerate() {
        mass = f64::min(mass + model.probability, 1.0);
        table.rows.push(vec![
            (rank + 1).into(),
            model_text(space, &model.variables).into(),
            Cell::percent(model.probability),
            Cell::percent(mass),
            Cell::fixed(model.log_odds, 2),
            Cell::fixed(model.log_likelihood, 2),
            model.parameters.into(),
            Cell::fixed(model.bic, 2),
        ]);
    }
    table
}
