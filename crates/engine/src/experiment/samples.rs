//! Raw measurements, and how they become a report's rows.

use serde::{Deserialize, Serialize};

use super::{Estimate, Measure, Report, Row};
use crate::numeric::argsort;

/// Measurements that belong to one row and one repetition.
#[derive(Serialize, Deserialize)]
pub struct Sample {
    pub labels: Vec<String>,
    pub repetition: usize,
    /// One value for each measure, for any number of cases in turn.
    pub values: Vec<f64>,
}

impl Sample {
    pub fn new(labels: &[&str], repetition: usize, values: Vec<f64>) -> Self {
        Self { labels: labels.iter().map(|&label| label.into()).collect(), repetition, values }
    }
}

impl Report {
    /// A report with no words yet. Rows come in the order of their first samples.
    pub(super) fn new(factors: &[&str], measures: Vec<Measure>, samples: Vec<Sample>) -> Self {
        let mut groups: Vec<(Vec<String>, Vec<Vec<f64>>)> = vec![];
        for Sample { labels, repetition, values } in samples {
            let index = groups.iter().position(|(other, _)| *other == labels).unwrap_or(groups.len());
            if index == groups.len() {
                groups.push((labels, vec![]));
            }
            let repetitions = &mut groups[index].1;
            repetitions.resize(repetitions.len().max(repetition + 1), vec![]);
            repetitions[repetition].extend(values);
        }
        let row = |(labels, repetitions): (Vec<String>, Vec<Vec<f64>>)| {
            let estimates = (0..measures.len()).map(|index| estimate(&measures, index, &repetitions)).collect();
            Row { labels, estimates, remark: String::new() }
        };
        let rows = groups.into_iter().map(row).collect();
        Self { factors: factors.iter().map(|&factor| factor.into()).collect(), measures, rows, ..Self::default() }
    }
}

fn estimate(measures: &[Measure], index: usize, repetitions: &[Vec<f64>]) -> Estimate {
    let mut estimate = Estimate::default();
    for values in repetitions {
        let values: Vec<f64> = values.iter().skip(index).step_by(measures.len()).copied().collect();
        if !measures[index].median || values.len() < 2 {
            estimate.repetitions.push(mean(&values));
            continue;
        }
        let [lower, median, upper] = quartiles(&values);
        estimate.repetitions.push(median);
        let [first, third] = estimate.quartiles.get_or_insert_default();
        *first += lower / repetitions.len() as f64;
        *third += upper / repetitions.len() as f64;
    }
    estimate
}

/// Not a number if there are no values.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Interpolated between order statistics, as R does by default.
fn quartiles(values: &[f64]) -> [f64; 3] {
    let order = argsort(values);
    [0.25, 0.5, 0.75].map(|share| {
        let at = share * (values.len() - 1) as f64;
        let (below, above) = (values[order[at as usize]], values[order[at.ceil() as usize]]);
        below + at.fract() * (above - below)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::experiment::Unit;

    #[test]
    fn cases_are_summed_up_within_a_repetition_and_then_across() {
        let measures = vec![Measure::median("a", Unit::Number), Measure::mean("b", Unit::Number)];
        let sample = |repetition, values: &[f64]| Sample::new(&["row"], repetition, values.into());
        let samples =
            vec![sample(0, &[10.0, 1.0, 1.0, 1.0]), sample(1, &[5.0, 0.0, 7.0, 0.0]), sample(0, &[4.0, 1.0, 2.0, 5.0])];
        let report = Report::new(&["name"], measures, samples);
        let [a, b] = &report.rows[0].estimates[..] else { panic!() };
        // The quartiles of 1, 2, 4, 10 are 1.75 and 5.5; those of 5, 7 are 5.5 and 6.5.
        assert_eq!((&a.repetitions, a.quartiles), (&vec![3.0, 6.0], Some([3.625, 6.0])));
        assert_eq!((&b.repetitions, b.quartiles), (&vec![2.0, 0.0], None));
    }
}
