//! The one shape of every experiment's result.

use serde::{Deserialize, Serialize};

use super::samples::mean;
use crate::numeric::Z_95;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// What tells the rows apart. The last is what the experiment compares.
    pub factors: Vec<String>,
    pub measures: Vec<Measure>,
    pub rows: Vec<Row>,
    /// What was run.
    pub method: String,
    /// What came out, in a sentence or two.
    pub finding: String,
    pub published: Vec<Published>,
    /// Why the published figures may differ from these.
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    pub name: String,
    pub unit: Unit,
    /// Whether a repetition's cases are summed up by their median, and not their mean.
    pub median: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    Number,
    /// From 0 to 1.
    Share,
    Count,
    Seconds,
    Bytes,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// One for each factor.
    pub labels: Vec<String>,
    /// One for each measure.
    pub estimates: Vec<Estimate>,
    /// Why the row has no numbers, if it has none.
    pub remark: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// Each repetition's value.
    pub repetitions: Vec<f64>,
    /// Where a repetition's value is a median of several cases, the means of their first and third quartiles.
    pub quartiles: Option<[f64; 2]>,
}

/// A paper's figure beside this run's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Published {
    pub figure: String,
    pub theirs: String,
    pub ours: String,
}

impl Report {
    /// The header and the rows of a file: each measure unrounded, with its interval and any quartiles.
    pub fn records(&self) -> Vec<Vec<String>> {
        let mut records = vec![self.factors.clone()];
        records.extend(self.rows.iter().map(|row| row.labels.clone()));
        for (index, Measure { name, unit, median }) in self.measures.iter().enumerate() {
            let suffix = match unit {
                Unit::Seconds => "_seconds",
                Unit::Bytes => "_bytes",
                _ => "",
            };
            let parts = &["", "_lower", "_upper", "_q1", "_q3"][..if *median { 5 } else { 3 }];
            records[0].extend(parts.iter().map(|part| format!("{}{suffix}{part}", name.replace(' ', "_"))));
            for (record, row) in records[1..].iter_mut().zip(&self.rows) {
                let estimate = &row.estimates[index];
                let ([lower, upper], [first, third]) =
                    (estimate.interval(*unit), estimate.quartiles.unwrap_or([f64::NAN; 2]));
                let values = [estimate.mean(), lower, upper, first, third].into_iter().take(parts.len());
                record.extend(values.map(|value| if value.is_finite() { value.to_string() } else { String::new() }));
            }
        }
        if self.rows.iter().any(|row| !row.remark.is_empty()) {
            let remarks = ["remark"].into_iter().chain(self.rows.iter().map(|row| row.remark.as_str()));
            records.iter_mut().zip(remarks).for_each(|(record, remark)| record.push(remark.into()));
        }
        records
    }

    /// A measure's estimate in the first row that has these labels among its own.
    pub fn find(&self, labels: &[&str], measure: usize) -> Option<&Estimate> {
        let matches = |row: &&Row| labels.iter().all(|label| row.labels.iter().any(|own| own == label));
        self.rows.iter().find(matches).map(|row| &row.estimates[measure])
    }

    /// The mean over all the rows whose last label is this one.
    pub(super) fn overall(&self, label: &str, measure: usize) -> f64 {
        let rows = self.rows.iter().filter(|row| row.labels.last().is_some_and(|last| last == label));
        mean(&rows.map(|row| row.estimates[measure].mean()).collect::<Vec<_>>())
    }

    /// [`Self::find`]'s mean, in words.
    pub(super) fn text(&self, labels: &[&str], measure: usize) -> String {
        self.measures[measure].unit.text(self.find(labels, measure).map_or(f64::NAN, Estimate::mean))
    }

    /// Whether one row's value is "lower than" another's, and so on, by the interval of their paired differences.
    pub(super) fn verdict(&self, one: &[&str], other: &[&str], measure: usize) -> &'static str {
        let values = |labels| self.find(labels, measure).into_iter().flat_map(|estimate| &estimate.repetitions);
        let gaps: Vec<f64> = values(one).zip(values(other)).map(|(one, other)| one - other).collect();
        match mean(&gaps) {
            gap if gap > margin(&gaps) => "higher than",
            gap if gap < -margin(&gaps) => "lower than",
            _ => "not clearly different from",
        }
    }

    pub(super) fn cite(&mut self, figure: &str, theirs: &str, ours: String) {
        self.published.push(Published { figure: figure.into(), theirs: theirs.into(), ours });
    }
}

impl Measure {
    pub(super) fn mean(name: &str, unit: Unit) -> Self {
        Self { name: name.into(), unit, median: false }
    }

    pub(super) fn median(name: &str, unit: Unit) -> Self {
        Self { median: true, ..Self::mean(name, unit) }
    }
}

impl Unit {
    /// About three digits, with a unit that suits them.
    pub fn text(self, value: f64) -> String {
        let (value, suffix) = match self {
            _ if !value.is_finite() => return "–".into(),
            Self::Number => return format!("{value:.3}"),
            Self::Share => return format!("{:.1}%", 100.0 * value),
            Self::Count => return format!("{value:.0}"),
            Self::Seconds if value < 1.0 => (1e3 * value, "ms"),
            Self::Seconds => (value, "s"),
            Self::Bytes if value < 1e6 => (value / 1e3, "kB"),
            Self::Bytes => (value / 1e6, "MB"),
        };
        let decimals = [100.0, 10.0, 0.1].iter().filter(|&&step| value < step).count();
        format!("{value:.decimals$} {suffix}")
    }
}

impl Estimate {
    pub fn mean(&self) -> f64 {
        mean(&self.repetitions)
    }

    /// Student's 95% interval of the mean, cut to the values that the unit can take. One repetition gives none.
    pub fn interval(&self, unit: Unit) -> [f64; 2] {
        let (mean, margin) = (self.mean(), margin(&self.repetitions));
        [mean - margin, mean + margin].map(|end| end.clamp(0.0, if unit == Unit::Share { 1.0 } else { f64::MAX }))
    }
}

/// Half the width of the mean's 95% interval.
fn margin(values: &[f64]) -> f64 {
    let (mean, count) = (mean(values), values.len() as f64);
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    student(values.len().saturating_sub(1)) * (squares / (count * (count - 1.0))).sqrt()
}

/// The 97.5% quantile of Student's distribution, within 0.01. The exact inverse would add kilobytes to the download.
fn student(freedom: usize) -> f64 {
    let inverse = 1.0 / freedom as f64;
    let series = Z_95 + inverse * (2.3723 + inverse * (2.8225 + inverse * 2.5558));
    [f64::NAN, 12.706, 4.303, 3.182].get(freedom).copied().unwrap_or(series)
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, StudentsT};

    use super::*;

    #[test]
    fn intervals_are_students() {
        for freedom in 1..200 {
            let exact = StudentsT::new(0.0, 1.0, freedom as f64).unwrap().inverse_cdf(0.975);
            assert!((student(freedom) - exact).abs() < 0.01, "{freedom}");
        }
        // 2 ± 4.303 / √3
        let estimate = |values: &[f64]| Estimate { repetitions: values.into(), quartiles: None };
        let [lower, upper] = estimate(&[1.0, 2.0, 3.0]).interval(Unit::Number);
        assert!(lower == 0.0 && (upper - 4.484).abs() < 1e-3);
        assert!(estimate(&[1.0]).interval(Unit::Number)[0].is_nan());
    }
}
