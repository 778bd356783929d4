//! The analysis as one HTML file that needs nothing else.

use leptos::prelude::*;
use tunelab_charts::format::{count, number, percent};
use tunelab_charts::{Cell, Plot, Table, Viewport, svg};
use tunelab_engine::bma::{Search, Summary};
use tunelab_engine::space::{Role, SemanticSpace};

use super::{Work, link};
use crate::figures::{effects, heatmap, inclusion, model_text, value_text};
use crate::ui::{download, theme};

const WIDTH: f64 = 760.0;
const EM: f64 = 13.0;
const MOST_MODELS: usize = 10;

const HEAD: &str = "<!doctype html><html lang=en><meta charset=utf-8>\
    <meta name=viewport content=\"width=device-width\">\
    <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\
    <style>body{max-width:48rem;margin:2rem auto;padding:0 1rem;font:15px/1.5 sans-serif;overflow-wrap:anywhere}\
    svg{max-width:100%;height:auto}table{width:100%;margin:1rem 0;border-collapse:collapse}\
    td,th{padding:.2rem .5rem;border-bottom:1px solid #ccc;text-align:left}</style>";

struct Html(String);

impl Html {
    /// The only way in for text.
    fn add(&mut self, tag: &str, text: &str) {
        self.0 += &format!("<{tag}>{}</{tag}>\n", text.replace('&', "&amp;").replace('<', "&lt;"));
    }

    fn table(&mut self, table: &Table, most: usize) {
        self.0 += "<table><tr>";
        table.columns.iter().for_each(|column| self.add("th", column));
        for row in table.rows.iter().take(most) {
            self.0 += "<tr>";
            row.iter().for_each(|cell| self.add("td", &cell.shown()));
        }
        self.0 += "</table>";
    }

    fn figure(&mut self, title: &str, plot: &Plot, most: usize) {
        self.add("h3", title);
        let viewport = Viewport { width: WIDTH, height: EM * (plot.least_height() + 4.0).max(18.0), em: EM };
        self.0 += &svg(&plot.lay_out(viewport, None, None), &theme());
        self.table(&plot.table, most);
    }

    fn requirement(&mut self, space: &SemanticSpace, name: &str, summary: &Summary) {
        self.add("h2", &format!("What explains “{name}”?"));
        let search = match summary.search {
            Search::Exhaustive { models, .. } => format!("All {} models were weighed.", number(models)),
            Search::Mcmc { error, .. } => {
                format!("Models were sampled, with a Monte Carlo error of {}.", percent(error))
            }
        };
        let (held, all) = (number(summary.satisfied as f64), count(summary.observations, "observation"));
        self.add("p", &format!("It held in {held} of {all}. {search}"));
        if let Some(best) = summary.models.first() {
            let (model, share) = (model_text(space, &best.variables), percent(best.probability));
            self.add("p", &format!("The best model is {model}, with a posterior of {share}."));
        }
        summary.notes.iter().for_each(|note| self.add("p", &note.describe(space)));
        self.figure("Which variables matter?", &inclusion(space, summary, None), usize::MAX);
        self.figure("How much, and which way?", &effects(space, summary, None), usize::MAX);
        self.figure("Which models explain the data?", &heatmap(space, summary, None), MOST_MODELS);
    }
}

pub fn variable_table(space: &SemanticSpace, state: &[f64]) -> Table {
    let mut table = Table::new(&["Variable", "Role", "Domain", "Present value"]);
    for (variable, &value) in space.variables.iter().zip(state) {
        let (min, max) = variable.domain.bounds();
        let range = || format!("{} to {}", value_text(variable, min), value_text(variable, max));
        let domain = variable.domain.levels().map_or_else(range, |levels| levels.join(", "));
        let role = if variable.role == Role::Configuration { "configuration" } else { "environment" };
        table
            .rows
            .push([variable.name.clone(), role.into(), domain, value_text(variable, value)].map(Cell::Text).into());
    }
    table
}

impl Work {
    pub fn save_report(self) {
        let (Some(analysis), space, setup) = (self.app.analysis.get(), self.app.space.get(), self.app.setup.get())
        else {
            return;
        };
        let (title, notes) = match (setup.scenario(), self.app.table.get()) {
            (Some(it), _) => (it.title(), vec![it.description(), format!("Seed {}: {}", setup.seed, link(&setup))]),
            (None, Some(table)) => (table.file.handle.name.clone(), [&table.notes[..], &table.file.notes].concat()),
            (None, None) => return,
        };
        let mut html = Html(HEAD.into());
        ["title", "h1"].into_iter().for_each(|tag| html.add(tag, &format!("Tunelab report: {title}")));
        notes.iter().for_each(|note| html.add("p", note));
        html.table(&variable_table(&space, &self.app.state.get()), usize::MAX);
        for (requirement, summary) in space.requirements.iter().zip(&analysis.summaries) {
            html.requirement(&space, &requirement.name, summary);
        }
        download("report.html", &html.0.into());
    }
}
