//! The beeswarm: a dot for each observation's SHAP value, stacked where they crowd.

use tunelab_charts::{Axis, Cell, Ink, Plot, Spot, Stroke, Subject, Symbol};
use tunelab_engine::explain::Shap;
use tunelab_engine::space::SemanticSpace;

use crate::figures::bars::{greatest, least};
use crate::figures::variable_label;

/// Dots that fall in the same of so many slices of the axis are stacked, this far apart unless the row is too low.
const SLICES: usize = 60;
const SPACING: f64 = 0.07;
const FILL: f64 = 0.8;

/// `order` holds the variable of each row.
pub fn beeswarm(space: &SemanticSpace, shap: &Shap, order: &[usize]) -> Plot {
    let all: Vec<f64> = shap.values.rows().flatten().copied().chain([0.0]).collect();
    let x = Axis::around(&format!("SHAP value ({})", shap.scale.title()), &all);
    let y = Axis::categories("", order.iter().map(|&variable| variable_label(space, variable)).collect());
    let [left, right] = x.ends();
    let mut plot = Plot::new(x, y, &["Variable", "Least", "Greatest", "Mean where low", "Mean where high"]);
    plot.ramp_key("low value, small dot", "high");
    plot.vertical(0.0, Stroke::new(Ink::Muted, 1.0));
    let slice = |value: f64| (((value - left) / (right - left) * SLICES as f64) as usize).min(SLICES - 1);
    for (row, &variable) in order.iter().enumerate() {
        let [values, inputs] =
            [&shap.values, &shap.points].map(|points| points.rows().map(|row| row[variable]).collect::<Vec<_>>());
        let (mut stacks, mut places) = ([0_u32; SLICES], vec![]);
        for &value in &values {
            places.push(stacks[slice(value)]);
            stacks[slice(value)] += 1;
        }
        let (low, high) = (least(&inputs), greatest(&inputs));
        // The sum and the count of the values, where the variable is in the lower half of its range and in the upper.
        let mut halves = [[0.0; 2]; 2];
        for ((&value, input), place) in values.iter().zip(&inputs).zip(places) {
            let share = if high > low { (input - low) / (high - low) } else { 0.5 };
            let height = f64::from(stacks[slice(value)]);
            let offset = (f64::from(place) - (height - 1.0) / 2.0) * SPACING.min(FILL / height);
            plot.symbol([value, row as f64 + offset], Symbol::Dot, 1.6 + 1.2 * share, Ink::Ramp(share));
            let half = &mut halves[usize::from(share > 0.5)];
            *half = [half[0] + value, half[1] + 1.0];
        }
        let [lower, upper] = halves.map(|[sum, count]| sum / count);
        let numbers = [least(&values), greatest(&values), lower, upper].map(|number| Cell::fixed(number, 3));
        let cells = [space.variables[variable].name.as_str().into()].into_iter().chain(numbers).collect();
        plot.datum(Spot::Row(row), Some(Subject::Variable(variable)), cells);
    }
    plot
}
