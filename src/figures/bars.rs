//! Bars, and how two sets of them compare.

use tunelab_charts::{Anchor, Axis, Cell, Format, Ink, Label, Plot, Spot, Stroke, Symbol, band};
use tunelab_engine::space::SemanticSpace;

use super::variable_label;

pub fn variable_labels(space: &SemanticSpace) -> Vec<Label> {
    (0..space.variables.len()).map(|index| variable_label(space, index)).collect()
}

pub fn greatest(values: &[f64]) -> f64 {
    values.iter().fold(f64::NEG_INFINITY, |most, &value| most.max(value))
}

pub fn least(values: &[f64]) -> f64 {
    values.iter().fold(f64::INFINITY, |least, &value| least.min(value))
}

/// One bar to a row, with its value at its end.
#[derive(Default)]
pub struct Bars<'a> {
    /// What a row is, and what its value is.
    pub columns: [&'a str; 2],
    pub labels: Vec<Label>,
    pub values: &'a [f64],
    pub format: Format,
    /// Where the bars start.
    pub origin: f64,
    /// The axis reaches at least this far.
    pub reach: f64,
    /// Standard deviations, drawn as whiskers.
    pub spreads: &'a [f64],
    /// Whether each value is followed by its rank.
    pub ranked: bool,
}

impl Bars<'_> {
    pub fn plot(self) -> Plot {
        let Self { columns, labels, values, format, origin, reach, spreads, ranked } = self;
        let spread = |row: usize| spreads.get(row).copied().unwrap_or(0.0);
        let ends = |side: f64| (0..values.len()).map(|row| values[row] + side * spread(row)).collect::<Vec<_>>();
        let (low, high) = (least(&ends(-1.0)).min(origin), greatest(&ends(1.0)).max(reach).max(origin));
        let roomy = if high > low { high + (high - low) * if ranked { 0.45 } else { 0.3 } } else { low + 1.0 };
        let high = if format == Format::Percent { roomy.min(1.0) } else { roomy };
        let x = Axis::linear(&columns[1].to_lowercase().replace("shap", "SHAP"), low, high).format(format);
        let mut plot =
            Plot::new(x, Axis::categories(if ranked { "# is the rank" } else { "" }, labels.clone()), &columns);
        for (row, (label, &value)) in labels.into_iter().zip(values).enumerate() {
            let (y, ink) = (row as f64, if label.ink == Ink::Text { Ink::Belief } else { label.ink });
            plot.block([origin, value], band(row, 0.7), ink);
            if spread(row) > 0.0 {
                plot.line(vec![[value - spread(row), y], [value + spread(row), y]], Stroke::new(Ink::Text, 2.0));
            }
            let mut text = format.apply(value);
            if ranked {
                // Values that read alike share a rank.
                let ahead = values.iter().filter(|&other| (1e3 * other).round() > (1e3 * value).round());
                text += &format!(" #{}", 1 + ahead.count());
            }
            if value > low + 0.8 * (high - low) {
                plot.note([value, y], &text, Anchor::Left, Ink::Surface);
            } else {
                plot.note([origin.max(value + spread(row)), y], &text, Anchor::Right, Ink::Text);
            }
            plot.datum(Spot::Row(row), label.subject, vec![label.text.into(), Cell::Number(value, format)]);
        }
        if !spreads.is_empty() {
            plot.key("± 1 s.d.", Symbol::Line, Ink::Text);
            add_column(&mut plot, "Standard deviation", spreads, format);
        }
        plot
    }
}

/// A row that has no value gets a dash.
pub fn add_column(plot: &mut Plot, title: &str, values: &[f64], format: Format) {
    plot.table.columns.push(title.into());
    for (row, cells) in plot.table.rows.iter_mut().enumerate() {
        cells.push(Cell::Number(values.get(row).copied().unwrap_or(f64::NAN), format));
    }
}

/// Puts a thin bar, to compare with, under each bar of shares.
pub fn underline(plot: &mut Plot, title: &str, shares: &[f64]) {
    plot.key(&title.to_lowercase(), Symbol::Line, Ink::Text);
    for (row, &share) in shares.iter().enumerate() {
        plot.block([0.0, share], [row as f64 + 0.37, row as f64 + 0.49], Ink::Text);
    }
    add_column(plot, title, shares, Format::Percent);
}

/// A difference between two probabilities.
pub fn points(difference: f64) -> String {
    format!("{} points", Format::Decimals(1).apply(100.0 * difference))
}

/// The row at which two lists differ most, and by how much.
pub fn widest_gap(a: &[f64], b: &[f64]) -> (usize, f64) {
    let gaps = a.iter().zip(b).map(|(a, b)| (a - b).abs()).enumerate();
    gaps.fold((0, 0.0), |widest, gap| if gap.1 > widest.1 { gap } else { widest })
}
