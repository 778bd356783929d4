//! Any experiment's report as a chart and as tables.

use tunelab_charts::{Anchor, Axis, Cell, Format, Ink, Label, Plot, Spot, Stroke, Symbol, Table, band};
use tunelab_engine::experiment::{Measure, Report, Row, Unit};

/// With more groups than these looks, the chart is a grid.
const LOOKS: [(Ink, Symbol); 3] =
    [(Ink::Belief, Symbol::Dot), (Ink::Series(4), Symbol::Square), (Ink::Series(6), Symbol::Triangle)];

/// A measure's title with the unit that it is shown in, what converts it to that unit, and its format.
fn shown(Measure { name, unit, .. }: &Measure) -> (String, f64, Format) {
    let (suffix, factor, format) = match unit {
        Unit::Number => ("", 1.0, Format::Decimals(3)),
        Unit::Share => ("", 1.0, Format::Percent),
        Unit::Count => ("", 1.0, Format::Decimals(0)),
        Unit::Seconds => (" (ms)", 1e3, Format::Plain),
        Unit::Bytes => (" (kB)", 1e-3, Format::Plain),
    };
    (format!("{name}{suffix}"), factor, format)
}

fn label_cells(row: &Row) -> Vec<Cell> {
    row.labels.iter().map(|label| label.as_str().into()).collect()
}

/// The index of a name in a list, to which it is added if new.
fn place(names: &mut Vec<Label>, name: &str) -> usize {
    names.iter().position(|known| known.text == name).unwrap_or_else(|| {
        names.push(name.into());
        names.len() - 1
    })
}

/// Compares the rows by their last factor, in groups by the other factors that vary.
pub fn plot(report: &Report, measure: usize) -> Plot {
    let Report { factors, rows, .. } = report;
    let (last, unit, (title, factor, format)) =
        (factors.len() - 1, report.measures[measure].unit, shown(&report.measures[measure]));
    let varying: Vec<usize> =
        (0..last).filter(|&at| rows.iter().any(|row| row.labels[at] != rows[0].labels[at])).collect();
    let (mut groups, mut cases, mut places, mut values) = (vec![], vec![], vec![], vec![]);
    for row in rows {
        let group: Vec<&str> = varying.iter().map(|&at| row.labels[at].as_str()).collect();
        places.push([place(&mut groups, &group.join(", ")), place(&mut cases, &row.labels[last])]);
        let estimate = &row.estimates[measure];
        let ([lower, upper], [first, third]) = (estimate.interval(unit), estimate.quartiles.unwrap_or([f64::NAN; 2]));
        values.push([estimate.mean(), lower, upper, first, third].map(|value| factor * value));
    }
    // Counts, times and sizes span decades.
    let logarithmic = !matches!(unit, Unit::Number | Unit::Share);
    let means = values.iter().map(|values| values[0]).filter(|&mean| mean > 0.0 || !logarithmic);
    let (least, most) = means.fold((f64::MAX, 0.0), |(least, most), mean| (mean.min(least), mean.max(most)));
    let mut columns: Vec<&str> = factors.iter().map(String::as_str).collect();
    columns.extend([&title, "95% from", "95% to"]);

    let is_grid = groups.len() > LOOKS.len();
    let mut plot = if is_grid {
        let names: Vec<&str> = varying.iter().map(|&at| factors[at].as_str()).collect();
        let mut plot = Plot::new(
            Axis::categories(&factors[last], cases),
            Axis::categories(&names.join(", "), groups.clone()),
            &columns,
        );
        plot.ramp_key(&unit.text(least / factor), &unit.text(most / factor));
        plot
    } else {
        // Each has room on its right for the values in words.
        let [low, high] = Axis::around("", values.as_flattened()).ends();
        let x = match unit {
            Unit::Number => Axis::linear(&title, low, high + 0.15 * (high - low)),
            Unit::Share => Axis::linear(&title, 0.0, 1.09).format(Format::Percent),
            _ => Axis::log(&title, least.min(most) / 2.0, 3.0 * most),
        };
        let mut plot = Plot::new(x, Axis::categories("", cases), &columns);
        for (group, (ink, symbol)) in groups.iter().zip(LOOKS) {
            plot.key(if varying.is_empty() { "mean, 95% interval" } else { &group.text }, symbol, ink);
        }
        if values.iter().any(|values| values[3].is_finite()) {
            plot.key("middle half of the cases", Symbol::Square, Ink::Belief.faded(0.25));
        }
        plot
    };
    for ((row, [group, case]), [mean, lower, upper, first, third]) in rows.iter().zip(places).zip(values) {
        let text = if row.remark.is_empty() { unit.text(mean / factor) } else { row.remark.clone() };
        let spot = if is_grid {
            let warp = |value: f64| if logarithmic { value.max(least).ln() } else { value };
            let heat = (warp(mean) - warp(least)) / (warp(most) - warp(least)).max(1e-12);
            let (x, y) = (band(case, 0.98), band(group, 0.92));
            plot.block(x, y, if mean.is_finite() { Ink::Ramp(heat) } else { Ink::Grid });
            let ink = if mean.is_finite() && heat > 0.5 { Ink::Surface } else { Ink::Text };
            plot.note([case as f64, group as f64], &text, Anchor::Centre, ink);
            Spot::Area(x, y)
        } else {
            let room = [0, 1].map(|edge| case as f64 - 0.4 + 0.8 * (group + edge) as f64 / groups.len() as f64);
            let (y, (ink, symbol)) = ((room[0] + room[1]) / 2.0, LOOKS[group]);
            if first.is_finite() {
                plot.block([first, third], room, ink.faded(0.25));
            }
            if lower.is_finite() {
                plot.line(vec![[lower, y], [upper, y]], Stroke::new(ink, 2.0));
            }
            if mean.is_finite() {
                plot.symbol([mean, y], symbol, 4.0, ink);
                plot.note([mean.max(upper).max(third), y], &format!(" {text}"), Anchor::Right, Ink::Text);
            }
            Spot::Area(plot.x.ends(), room)
        };
        let numbers = [mean, lower, upper].map(|value| Cell::Number(value, format));
        plot.datum(spot, None, [label_cells(row), numbers.into()].concat());
    }
    plot
}

pub fn means(report: &Report) -> Table {
    let mut table = Table { columns: report.factors.clone(), rows: report.rows.iter().map(label_cells).collect() };
    for (index, (title, factor, format)) in report.measures.iter().map(shown).enumerate() {
        table.columns.push(title);
        for (cells, row) in table.rows.iter_mut().zip(&report.rows) {
            let number = Cell::Number(factor * row.estimates[index].mean(), format);
            cells.push(if row.remark.is_empty() { number } else { row.remark.as_str().into() });
        }
    }
    table
}

pub fn published(report: &Report) -> Table {
    let rows =
        report.published.iter().map(|it| [&it.figure, &it.theirs, &it.ours].map(|text| text.as_str().into()).into());
    Table { rows: rows.collect(), ..Table::new(&["Figure", "As published", "This run"]) }
}
