//! The waterfall: from the mean prediction to one state's, a variable at a time.

use tunelab_charts::format::{count, fixed};
use tunelab_charts::{Anchor, Axis, Cell, Format, Ink, Label, Plot, Spot, Stroke, Symbol, band};
use tunelab_engine::explain::{Scale, Shap};
use tunelab_engine::numeric::argsort_descending;
use tunelab_engine::space::SemanticSpace;

use super::shap::MOST_ROWS;
use crate::figures::bars::{greatest, least, points};
use crate::figures::{value_text, variable_label};

/// The axis of log odds reaches at least this far each way, so that it seldom moves during a drag.
const LOG_ODDS_REACH: f64 = 5.0;

/// A step with its sign.
pub fn shift(scale: Scale, step: f64) -> String {
    let text = if scale == Scale::Probability { points(step) } else { fixed(step, 2) };
    if text.starts_with('−') { text } else { format!("+{text}") }
}

struct Step {
    label: Label,
    /// The variable's present value.
    value: String,
    size: f64,
    error: f64,
}

/// The strongest variables in the space's order, so that no row jumps during a drag, and then the rest as one.
fn steps(space: &SemanticSpace, shap: &Shap) -> Vec<Step> {
    let (state, sizes, errors) = (shap.points.row(0), shap.values.row(0), shap.errors.row(0));
    let order = argsort_descending(&shap.importance());
    let rest = &order[order.len().min(MOST_ROWS)..];
    let step = |at: usize| Step {
        label: variable_label(space, at),
        value: value_text(&space.variables[at], state[at]),
        size: sizes[at],
        error: errors[at],
    };
    let mut steps: Vec<_> = (0..order.len()).filter(|at| !rest.contains(at)).map(step).collect();
    if !rest.is_empty() {
        let (label, size) = (count(rest.len(), "other").as_str().into(), rest.iter().map(|&at| sizes[at]).sum());
        steps.push(Step { label, value: "–".into(), size, error: f64::NAN });
    }
    steps
}

pub fn waterfall(space: &SemanticSpace, shap: &Shap) -> Plot {
    let steps = steps(space, shap);
    let mut totals = vec![shap.base];
    steps.iter().for_each(|step| totals.push(totals[totals.len() - 1] + step.size));
    let (usual, format) = match shap.scale {
        Scale::Probability => ([0.0, 1.0], Format::Percent),
        Scale::LogOdds => ([-LOG_ODDS_REACH, LOG_ODDS_REACH], Format::Decimals(2)),
    };
    let (left, right) = (least(&totals).min(usual[0]), greatest(&totals).max(usual[1]));
    let named = steps.iter().map(|step| step.label.clone());
    let labels = ["mean prediction".into()].into_iter().chain(named).chain(["this prediction".into()]).collect();
    let unit = if shap.scale == Scale::Probability { ", with steps in points" } else { "" };
    let x = Axis::linear(&format!("{}{unit}", shap.scale.title()), left, right).format(format);
    let columns = ["Step", "Value", "SHAP value", "Standard error", "Total"];
    let mut plot = Plot::new(x, Axis::categories("", labels), &columns);
    plot.key("raises", Symbol::Square, Ink::Good);
    plot.key("lowers", Symbol::Square, Ink::Bad);
    // On the side with more room, and inside a bar that leaves none.
    let beside = |plot: &mut Plot, [low, high]: [f64; 2], y: f64, text: &str| match (low - left, right - high) {
        (before, after) if before.max(after) < 0.18 * (right - left) => {
            plot.note([low, y], text, Anchor::Right, Ink::Surface)
        }
        (before, after) if before > after => plot.note([low, y], text, Anchor::Left, Ink::Text),
        _ => plot.note([high, y], text, Anchor::Right, Ink::Text),
    };
    let end = |plot: &mut Plot, row: usize, name: &str, total: f64| {
        let (y, clear) = (row as f64, 0.02 * (right - left));
        plot.symbol([total, y], Symbol::Dot, 5.5, Ink::Belief);
        beside(plot, [total - clear, total + clear], y, &format.apply(total));
        let cells = vec![name.into(), "–".into(), f64::NAN.into(), f64::NAN.into(), Cell::Number(total, format)];
        plot.datum(Spot::Row(row), None, cells);
    };
    for (row, &total) in totals.iter().enumerate() {
        plot.line(vec![[total, row as f64], [total, row as f64 + 1.0]], Stroke::new(Ink::Muted, 1.0));
    }
    end(&mut plot, 0, "mean prediction", shap.base);
    for (row, Step { label, value, size, error }) in (1..).zip(steps) {
        let span = [totals[row - 1], totals[row]];
        plot.block(span, band(row, 0.66), if size < 0.0 { Ink::Bad } else { Ink::Good });
        let text = shift(shap.scale, size);
        beside(&mut plot, [least(&span), greatest(&span)], row as f64, text.trim_end_matches(" points"));
        let numbers = [Cell::fixed(size, 3), Cell::fixed(error, 3), Cell::Number(span[1], format)];
        plot.datum(
            Spot::Row(row),
            label.subject,
            [label.text.into(), value.into()].into_iter().chain(numbers).collect(),
        );
    }
    end(&mut plot, totals.len(), "this prediction", totals[totals.len() - 1]);
    plot
}
