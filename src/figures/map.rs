//! The predicted probability over two configuration variables, with the planner's move.

use tunelab_charts::{Axis, Cell, Field, Ink, Plot, Spot, Stroke, Symbol};
use tunelab_engine::plan::ProbabilityMap;
use tunelab_engine::space::{Points, SemanticSpace, Variable};

use super::{domain_axis, value_text};

const SHADES: usize = 10;

/// Where to draw an axis's values, with the index of each. A level fills its band, so it comes once for each edge.
fn edges(values: &[f64], stepped: bool) -> (Vec<f64>, Vec<usize>) {
    let offsets: &[f64] = if stepped { &[-0.499, 0.499] } else { &[0.0] };
    values.iter().enumerate().flat_map(|(at, value)| offsets.iter().map(move |offset| (value + offset, at))).unzip()
}

/// `to` is the plan's point, and later `generations` are drawn darker. With one variable on both axes, the map is a strip.
pub fn map(
    space: &SemanticSpace,
    axes: [usize; 2],
    map: &ProbabilityMap,
    from: &[f64],
    to: Option<&[f64]>,
    generations: &[&Points],
) -> Plot {
    let [across, up] = axes.map(|axis| &space.variables[axis]);
    let strip = axes[0] == axes[1];
    let y = if strip { Axis::categories("", vec!["".into()]) } else { domain_axis(up) };
    let mut plot = Plot::new(domain_axis(across), y, &[&across.name, &up.name, "Probability", "Meets the targets"]);
    let is_stepped = |variable: &Variable| variable.domain.levels().is_some();
    let (xs, columns) = edges(&map.xs, is_stepped(across));
    let (ys, rows) = if strip { edges(&[0.0], true) } else { edges(&map.ys, is_stepped(up)) };
    let spread = |values: &[f64]| -> Vec<f64> {
        rows.iter().flat_map(|row| columns.iter().map(move |column| values[row * map.xs.len() + column])).collect()
    };
    let (probability, margin) = (spread(&map.probability), spread(&map.margin));
    for shade in 1..SHADES {
        let field = Field { xs: &xs, ys: &ys, values: &probability };
        plot.region(&field, shade as f64 / SHADES as f64, Ink::Belief.faded(0.07));
    }
    plot.contour(&Field { xs: &xs, ys: &ys, values: &margin }, 0.0, Stroke::new(Ink::Text, 1.5));
    plot.key("likelier", Symbol::Square, Ink::Belief.faded(0.45));
    plot.key("target", Symbol::Line, Ink::Text);

    let project = |point: &[f64]| [point[axes[0]], if strip { 0.0 } else { point[axes[1]] }];
    for (age, generation) in generations.iter().rev().enumerate().rev() {
        let paint = Ink::Configuration.faded(0.8 / f64::from(1 << age));
        generation.rows().for_each(|point| plot.symbol(project(point), Symbol::Dot, 2.0, paint));
    }
    if let Some(to) = to {
        plot.arrow(project(from), project(to), Stroke::new(Ink::Text, 2.0));
        plot.symbol(project(to), Symbol::Dot, 3.5, Ink::Text);
    }
    plot.symbol(project(from), Symbol::Dot, 4.5, Ink::Surface);
    plot.symbol(project(from), Symbol::Ring, 4.5, Ink::Text);

    let [x_texts, y_texts] = [(across, &map.xs), (up, &map.ys)]
        .map(|(variable, values)| values.iter().map(|&value| value_text(variable, value)).collect::<Vec<_>>());
    for (cell, (&probability, &margin)) in map.probability.iter().zip(&map.margin).enumerate() {
        let (i, j) = (cell % map.xs.len(), cell / map.xs.len());
        let (x, y) = (x_texts[i].as_str(), if strip { &x_texts[i] } else { &y_texts[j] }.as_str());
        let cells =
            vec![x.into(), y.into(), Cell::percent(probability), if margin >= 0.0 { "yes" } else { "no" }.into()];
        plot.datum(if strip { Spot::At(map.xs[i]) } else { Spot::Point([map.xs[i], map.ys[j]]) }, None, cells);
    }
    plot
}
