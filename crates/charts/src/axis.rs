//! An axis: its scale, its title and where its ticks fall.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::format::{decimals, fixed, number};
use crate::{Format, Ink, Subject};

/// The name of a category.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub ink: Ink,
    pub subject: Option<Subject>,
}

impl From<&str> for Label {
    fn from(text: &str) -> Self {
        Self { text: text.into(), ink: Ink::Text, subject: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub(crate) title: Label,
    /// The values at the left and right, or at the bottom and top.
    pub(crate) ends: [f64; 2],
    pub(crate) categories: Vec<Label>,
    pub(crate) labelled: bool,
    logarithmic: bool,
    format: Format,
}

impl Axis {
    pub fn linear(title: &str, low: f64, high: f64) -> Self {
        let (low, high) = if low.is_finite() && high.is_finite() { (low, high) } else { (0.0, 1.0) };
        // Ticks cannot be found in a range that is mere rounding.
        let pad = if (high - low).abs() > 1e-12 * low.abs() { 0.0 } else { f64::max(0.5, 0.01 * low.abs()) };
        let title = Label { ink: Ink::Muted, ..title.into() };
        let ends = [low - pad, high + pad];
        Self { title, ends, categories: vec![], labelled: true, logarithmic: false, format: Format::Plain }
    }

    /// A linear axis with a little room around the finite values.
    pub fn around(title: &str, values: &[f64]) -> Self {
        let finite = values.iter().filter(|value| value.is_finite());
        let (low, high) = finite.fold((f64::INFINITY, -f64::INFINITY), |(low, high), &v| (low.min(v), high.max(v)));
        Self::linear(title, low - 0.05 * (high - low), high + 0.05 * (high - low))
    }

    pub fn log(title: &str, low: f64, high: f64) -> Self {
        let low = low.max(1e-300);
        Self { logarithmic: true, ..Self::linear(title, low, high.max(1.01 * low)) }
    }

    /// From 0% to 100%.
    pub fn probability(title: &str) -> Self {
        Self::linear(title, 0.0, 1.0).format(Format::Percent)
    }

    /// Category `i` is centred on the value `i`. On a vertical axis the first is at the top.
    pub fn categories(title: &str, categories: Vec<Label>) -> Self {
        let axis = Self::linear(title, -0.5, categories.len() as f64 - 0.5);
        Self { categories, ..axis }
    }

    /// With `Decimals(0)`, ticks fall only on whole numbers.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Colours the title.
    pub fn ink(mut self, ink: Ink) -> Self {
        self.title.ink = ink;
        self
    }

    /// Leaves out the ticks, or the categories' names.
    pub fn unlabelled(self) -> Self {
        Self { labelled: false, ..self }
    }

    pub fn ends(&self) -> [f64; 2] {
        self.ends
    }

    /// How far along the axis a value is. Those past an end stop there, so infinities mean the ends.
    pub(crate) fn position(&self, value: f64) -> f64 {
        let warp = |value: f64| if self.logarithmic { value.max(1e-300).ln() } else { value };
        let [from, to] = self.ends.map(warp);
        ((warp(value) - from) / (to - from)).clamp(0.0, 1.0)
    }

    /// At most about `most` round values, with their text.
    pub(crate) fn ticks(&self, most: usize) -> Vec<(f64, String)> {
        let (low, high) = (self.ends[0].min(self.ends[1]), self.ends[0].max(self.ends[1]));
        if !self.labelled || !self.categories.is_empty() {
            return vec![];
        }
        if self.logarithmic && high / low >= 10.0 {
            let decades = || (low.log10().floor() as i32..=high.log10().ceil() as i32).map(|power| 10_f64.powi(power));
            let inside = |value: &f64| (0.999 * low..=1.001 * high).contains(value);
            let fine: Vec<_> = decades().flat_map(|ten| [ten, 2.0 * ten, 5.0 * ten]).filter(inside).collect();
            let values = if fine.len() <= most.max(4) { fine } else { decades().filter(inside).collect() };
            let text = |value: f64| match self.format {
                Format::Plain if (1e-4..1.0).contains(&value) => fixed(value, decimals(value)),
                format => format.apply(value),
            };
            return values.iter().step_by(values.len().div_ceil(most.max(4))).map(|&v| (v, text(v))).collect();
        }
        let round = |most| RangedCoordf64::from(low..high).key_points(most);
        let mut values = (most..most + 6).map(round).find(|values| values.len() > 1).unwrap_or_default();
        values.retain(|value| self.format != Format::Decimals(0) || (value - value.round()).abs() < 1e-9);
        let step = if let [first, second, ..] = values[..] { second - first } else { 1.0 };
        let text = |value: f64| match self.format {
            Format::Percent => fixed(100.0 * value, decimals(100.0 * step)) + "%",
            _ if !(1e-5..1e9).contains(&step) => number((value / step).round() * step),
            _ => fixed(value, decimals(step)),
        };
        values.into_iter().map(|value| (value, text(value))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(axis: Axis, most: usize) -> Vec<String> {
        axis.ticks(most).into_iter().map(|(_, text)| text).collect()
    }

    #[test]
    fn ticks_are_round() {
        assert_eq!(texts(Axis::probability(""), 3), ["0%", "50%", "100%"]);
        assert_eq!(texts(Axis::log("", 40.0, 120_000.0), 5), ["100", "1,000", "10,000", "100,000"]);
        assert_eq!(texts(Axis::linear("", 0.0, 2.0).format(Format::Decimals(0)), 9), ["0", "1", "2"]);
    }

    #[test]
    fn any_range_has_distinct_ticks() {
        for (low, high) in [(3.0, 3.0), (0.0, 0.0), (1e9, 1e9 + 1.0), (1e-9, 3e-9), (f64::NAN, 1.0), (-1e30, 1e30)] {
            let texts = texts(Axis::linear("", low, high), 4);
            assert!(texts.len() > 1 && texts.windows(2).all(|pair| pair[0] != pair[1]), "{low} {high} {texts:?}");
        }
    }
}
