//! The plots of a walk: where it has just been, and how often it has been where.

use tunelab_charts::{Axis, Format, Ink, Label, Plot, Spot, Stroke, Subject, Symbol, band};
use tunelab_engine::bma::{Search, Summary};
use tunelab_engine::space::SemanticSpace;

use super::result::inclusions;
use super::sampler::Progress;
use crate::figures::bars::{Bars, underline, variable_labels};
use crate::figures::{role_ink, variable_rows};

const RECENT_STEPS: usize = 40;
const BEST_MODELS: usize = 8;

/// A column for each step, filled where the model has a variable, and marked where it was proposed to change.
pub fn recent(&Progress { space, walk, taken, .. }: &Progress) -> Plot {
    let first = taken.saturating_sub(RECENT_STEPS);
    let x = Axis::linear("step", first as f64 + 0.5, (first + RECENT_STEPS) as f64 + 0.5).format(Format::Decimals(0));
    let columns = ["Step", "Proposal", "Log posterior odds", "Random draw", "Verdict"];
    let mut plot = Plot::new(x, variable_rows(space), &columns);
    plot.key("in the model", Symbol::Square, Ink::Muted.faded(0.45));
    plot.key("accepted", Symbol::Dot, Ink::Good);
    plot.key("rejected", Symbol::Cross, Ink::Bad);
    for (number, step) in (first + 1..).zip(&walk.steps[first..taken]) {
        for &variable in &walk.models[step.to()].variables {
            plot.block(band(number, 1.0), band(variable, 0.86), role_ink(&space.variables[variable]).faded(0.35));
        }
        let (symbol, ink, verdict) =
            if step.accepted { (Symbol::Dot, Ink::Good, "accepted") } else { (Symbol::Cross, Ink::Bad, "rejected") };
        plot.symbol([number as f64, step.variable as f64], symbol, 4.0, ink);
        let proposal = format!("{} {}", if step.adds { "add" } else { "drop" }, space.variables[step.variable].name);
        let cells = vec![number.into(), proposal.into(), step.log_odds.into(), step.threshold.into(), verdict.into()];
        plot.datum(Spot::Column(band(number, 1.0)), None, cells);
    }
    plot.vertical(taken as f64 + 0.5, Stroke::new(Ink::Text, 1.0));
    plot
}

/// The share of the steps that ended at each of the best models.
pub fn shares(&Progress { summary, walk, taken, .. }: &Progress) -> Vec<f64> {
    let frequencies = walk.frequencies(taken);
    let visited = |variables: &[usize]| walk.models.iter().position(|model| model.variables == variables);
    let best = summary.models.iter().take(BEST_MODELS);
    best.map(|model| visited(&model.variables).map_or(0.0, |index| frequencies[index].min(1.0))).collect()
}

pub fn models(progress: &Progress) -> Plot {
    let Progress { space, summary, .. } = *progress;
    let values = &shares(progress);
    let best = &summary.models[..values.len()];
    let label = |variables: &Vec<usize>| Label {
        text: difference(space, &best[0].variables, variables),
        ink: Ink::Text,
        subject: Some(Subject::Model(variables.clone())),
    };
    let labels = best.iter().map(|model| label(&model.variables)).collect();
    let (columns, format, reach) = (["Model", "Share of the steps"], Format::Percent, 1.3 * best[0].probability);
    let mut plot = Bars { columns, labels, values, format, reach, ..Bars::default() }.plot();
    underline(&mut plot, goal(summary), &best.iter().map(|model| model.probability).collect::<Vec<_>>());
    plot
}

pub fn variables(&Progress { space, summary, walk, taken }: &Progress) -> Plot {
    // A sum of many equal shares can miss 1 by rounding.
    let values: Vec<_> = walk.inclusion(taken, space.variables.len()).iter().map(|share| share.min(1.0)).collect();
    let (columns, labels) = (["Variable", "Share of the steps"], variable_labels(space));
    let mut plot =
        Bars { columns, labels, values: &values, format: Format::Percent, reach: 1.0, ..Bars::default() }.plot();
    underline(&mut plot, goal(summary), &inclusions(summary));
    plot
}

fn goal(summary: &Summary) -> &'static str {
    if matches!(summary.search, Search::Exhaustive { .. }) { "Exact" } else { "Full search" }
}

/// Probable models share most of their variables, so each is named by how it differs from the best.
fn difference(space: &SemanticSpace, best: &[usize], model: &[usize]) -> String {
    let mut text = String::from("best");
    for (index, variable) in space.variables.iter().enumerate() {
        if best.contains(&index) != model.contains(&index) {
            text += &format!(" {} {}", if model.contains(&index) { "+" } else { "−" }, variable.name);
        }
    }
    text
}
