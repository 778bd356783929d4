//! Predicted probabilities against how often they came true.

use tunelab_charts::{Axis, Cell, Ink, Plot, Spot, Stroke, Symbol};
use tunelab_engine::numeric::metrics::CalibrationBin;

/// Up to three predictors; the first stands out. A symbol grows with its rows, since few rows stray far by chance.
pub fn calibration(curves: &[(&str, &[CalibrationBin])]) -> Plot {
    let columns = ["Predictor", "Predicted", "Held", "Rows"];
    let mut plot = Plot::new(
        Axis::probability("predicted probability; larger marks hold more rows"),
        Axis::probability("share that held"),
        &columns,
    );
    plot.line(vec![[0.0, 0.0], [1.0, 1.0]], Stroke::new(Ink::Muted, 1.0).dashed());
    let styles = [(Ink::Belief, Symbol::Dot, 2.5), (Ink::Text, Symbol::Ring, 1.0), (Ink::Muted, Symbol::Triangle, 1.0)];
    for (&(name, bins), (ink, symbol, width)) in curves.iter().zip(styles) {
        plot.key(name, symbol, ink);
        let all: usize = bins.iter().map(|bin| bin.rows).sum();
        plot.line(bins.iter().map(|bin| [bin.predicted, bin.observed]).collect(), Stroke::new(ink, width));
        for &CalibrationBin { predicted, observed, rows } in bins {
            plot.symbol([predicted, observed], symbol, 1.5 + 10.0 * (rows as f64 / all as f64).sqrt(), ink);
            let cells = vec![name.into(), Cell::percent(predicted), Cell::percent(observed), rows.into()];
            plot.datum(Spot::Point([predicted, observed]), None, cells);
        }
    }
    plot
}

/// How far the predicted probabilities are from the shares that held, on average.
pub fn miscalibration(bins: &[CalibrationBin]) -> f64 {
    let gaps: f64 = bins.iter().map(|bin| bin.rows as f64 * (bin.predicted - bin.observed).abs()).sum();
    gaps / bins.iter().map(|bin| bin.rows as f64).sum::<f64>()
}
