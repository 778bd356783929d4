//! TUNE's Figure 5 and Table 4. The three plots have the same rows, so they read across.

use tunelab_charts::format::{fixed, number, percent};
use tunelab_charts::{Anchor, Axis, Cell, Format, Ink, Plot, Spot, Stroke, Subject, Symbol, band};
use tunelab_engine::bma::{Coefficient, Summary};
use tunelab_engine::numeric::Z_95;
use tunelab_engine::space::{SemanticSpace, Variable};

use super::{model_text, role_ink, variable_rows};

/// Cells for more models than this would be too thin to see, or too many to draw in a frame.
const MOST_CELLS: usize = 3000;
const THINNEST: f64 = 0.002;

/// The table's rows are the summary's first models, in order.
pub fn heatmap(space: &SemanticSpace, summary: &Summary, chosen: Option<&[usize]>) -> Plot {
    let (mut shown, mut mass) = (0, 0.0);
    for model in summary.models.iter().take(MOST_CELLS / space.variables.len()) {
        if model.probability < THINNEST * mass {
            break;
        }
        (shown, mass) = (shown + 1, mass + model.probability);
    }
    let models = &summary.models[..shown];
    let whole = if mass > 0.8 { 1.0 } else { mass };
    let x = Axis::linear("models by rank, each as wide as its posterior", 0.0, whole).format(Format::Percent);
    let columns = ["Rank", "Variables", "Posterior", "Log posterior odds", "BIC"];
    let mut plot = Plot::new(x, variable_rows(space), &columns);
    let [best, worst] = [models.first(), models.last()].map(|model| model.map_or(0.0, |model| model.log_odds));
    plot.ramp_key(&format!("log posterior odds {}", fixed(worst, 1)), &fixed(best, 1));
    let mut left = 0.0;
    for (rank, model) in models.iter().enumerate() {
        let span = [left, left + model.probability];
        let gap = (0.003 * whole).min(0.2 * model.probability);
        let ink = Ink::Ramp(if best > worst { (model.log_odds - worst) / (best - worst) } else { 1.0 });
        plot.stack([span[0], span[1] - gap], &mut model.variables.iter().map(|&variable| band(variable, 0.86)), ink);
        if chosen == Some(&model.variables) {
            span.into_iter().for_each(|edge| plot.vertical(edge, Stroke::new(Ink::Text, 2.0)));
        }
        let cells = vec![
            (rank + 1).into(),
            model_text(space, &model.variables).into(),
            Cell::percent(model.probability),
            Cell::fixed(model.log_odds, 2),
            Cell::fixed(model.bic, 1),
        ];
        plot.datum(Spot::Column(span), Some(Subject::Model(model.variables.clone())), cells);
        left = span[1];
    }
    // The models too thin to draw, so that blank still means absent.
    plot.block([left, whole], plot.y.ends(), Ink::Muted.faded(0.18));
    plot
}

/// `truth` says which variables have an effect in the simulator.
pub fn inclusion(space: &SemanticSpace, summary: &Summary, truth: Option<&[bool]>) -> Plot {
    let columns = ["Variable", "Role", "Inclusion probability", "Prior", "Monte Carlo error"];
    // The truth has a margin of its own, past 100%.
    let x =
        Axis::linear("inclusion probability", 0.0, if truth.is_some() { 1.08 } else { 1.0 }).format(Format::Percent);
    let mut plot = Plot::new(x, variable_rows(space), &columns);
    plot.key("prior", Symbol::Tick, Ink::Text);
    if truth.is_some() {
        plot.key("truly matters", Symbol::Diamond, Ink::Truth);
    }
    for (index, (variable, found)) in space.variables.iter().zip(&summary.variables).enumerate() {
        let (row, share, reach) = (index as f64, found.inclusion, Z_95 * found.error);
        plot.block([0.0, share], band(index, 0.74), role_ink(variable));
        plot.line(band(index, 0.95).map(|y| [found.prior, y]).into(), Stroke::new(Ink::Text, 1.5));
        if reach > 0.0 {
            plot.line(vec![[share - reach, row], [share + reach, row]], Stroke::new(Ink::Text, 2.0));
        }
        // Beside the bar's end, and clear of the prior's tick.
        match share {
            0.8.. => plot.note([share - reach, row], &percent(share), Anchor::Left, Ink::Surface),
            _ if (0.0..0.2).contains(&(found.prior - share - reach)) => {
                plot.note([found.prior, row], &percent(share), Anchor::Right, Ink::Text);
            }
            _ => plot.note([share + reach, row], &percent(share), Anchor::Right, Ink::Text),
        }
        if truth.is_some_and(|truth| truth[index]) {
            plot.symbol([1.055, row], Symbol::Diamond, 4.0, Ink::Truth);
        }
        let role = if role_ink(variable) == Ink::Configuration { "configuration" } else { "environment" };
        let shares = [share, found.prior, found.error].map(Cell::percent);
        let cells = [variable.name.as_str().into(), role.into()].into_iter().chain(shares).collect();
        plot.datum(Spot::Row(index), Some(Subject::Variable(index)), cells);
    }
    plot
}

/// Each coefficient's mean and interval, on one scale. `truth` has the simulator's coefficients, by variable.
pub fn effects(space: &SemanticSpace, summary: &Summary, truth: Option<&[Vec<f64>]>) -> Plot {
    let all = summary.variables.iter().flat_map(|found| &found.coefficients);
    let ends: Vec<_> = all.flat_map(|it| [it.interval.lower * it.scale, it.interval.upper * it.scale, 0.0]).collect();
    let columns = ["Term", "Mean", "Standard deviation", "95% from", "95% to"];
    let mut plot = Plot::new(Axis::around("log odds per s.d.", &ends), variable_rows(space), &columns);
    plot.key("effect", Symbol::Dot, Ink::Text);
    plot.vertical(0.0, Stroke::new(Ink::Muted, 1.0));
    for (index, (variable, found)) in space.variables.iter().zip(&summary.variables).enumerate() {
        let (ink, count) = (role_ink(variable), found.coefficients.len() as f64);
        for (place, coefficient) in found.coefficients.iter().enumerate() {
            let Coefficient { level, mean, sd, interval, scale, .. } = *coefficient;
            let room = [0.0, 1.0].map(|edge| index as f64 - 0.4 + 0.8 * (place as f64 + edge) / count);
            let y = (room[0] + room[1]) / 2.0;
            plot.line(vec![[interval.lower * scale, y], [interval.upper * scale, y]], Stroke::new(ink, 2.0));
            plot.symbol([mean * scale, y], Symbol::Dot, if count > 1.0 { 3.0 } else { 4.0 }, ink);
            if let Some(truth) = truth.and_then(|truth| truth[index].get(level.unwrap_or(1).wrapping_sub(1))) {
                plot.symbol([truth * scale, y], Symbol::Diamond, 3.0, Ink::Truth);
            }
            let numbers = [mean, sd, interval.lower, interval.upper].map(Cell::from);
            let cells = [term_text(variable, coefficient).into()].into_iter().chain(numbers).collect();
            plot.datum(Spot::Area(plot.x.ends(), room), Some(Subject::Variable(index)), cells);
        }
    }
    plot
}

fn term_text(Variable { name, unit, domain, .. }: &Variable, coefficient: &Coefficient) -> String {
    match domain.levels().zip(coefficient.level) {
        Some((levels, level)) => format!("{name}: {}", levels[level]),
        None => {
            let unit = if unit.is_empty() { "unit" } else { unit };
            format!("{name}, per {unit} (s.d. {})", number(coefficient.scale))
        }
    }
}
