//! The three uses of the grower: CART, Breiman's random forest (2001) and Friedman's stochastic gradient boosting (2002).

use std::sync::OnceLock;

use rand::RngExt;

use super::grow::{Grower, Moments, Shape, draw_to_front, moments};
use super::{Leaf, Scale, Trees};
use crate::learn::sample::{Sample, base_rate};
use crate::numeric::{logit, sigmoid_in_place};
use crate::random::Random;

/// The sizes at which a lone tree may stop.
const LEAVES: [usize; 9] = [2, 4, 6, 8, 12, 16, 24, 40, 64];
const LONE: Shape = Shape { leaves: 64, rows: 5.0, ridge: 1.0, rate: 1.0, variables: 1.0 };

const FOREST_TREES: usize = 64;
const FOREST: Shape = Shape { rows: 3.0, rate: 1.0 / FOREST_TREES as f32, variables: 0.4, ..LONE };

/// The numbers of trees at which boosting may stop.
const ROUNDS: [usize; 10] = [8, 16, 24, 32, 48, 72, 104, 152, 216, 304];
const BOOSTED: Shape = Shape { leaves: 8, rows: 4.0, ridge: 2.0, rate: 0.1, variables: 0.4 };

/// The most rows that one tree of an ensemble draws.
const MOST_DRAWN: usize = 5000;

impl Trees {
    /// Ever larger decision trees.
    pub(in crate::learn) fn lone_path(sample: &Sample, random: Random) -> impl Iterator<Item = Self> {
        let (mut grower, (base, moments)) = (Grower::new(sample, random), squared_error(sample));
        let mut rows: Vec<u32> = (0..sample.len() as u32).collect();
        LEAVES.into_iter().map(move |leaves| {
            let tree = grower.grow(Shape { leaves, ..LONE }, &moments, &mut rows);
            Self::new(&grower, Scale::Probability, base, vec![tree])
        })
    }

    pub(in crate::learn) fn forest(sample: &Sample, random: Random) -> Self {
        let (mut grower, (base, moments)) = (Grower::new(sample, random), squared_error(sample));
        let mut rows = vec![0; sample.len().min(MOST_DRAWN)];
        let grow = |_| {
            rows.fill_with(|| grower.random.random_range(0..sample.len() as u32));
            grower.grow(FOREST, &moments, &mut rows)
        };
        let trees = (0..FOREST_TREES).map(grow).collect();
        Self::new(&grower, Scale::Probability, base, trees)
    }

    /// Ever longer sums of small trees, each grown on half of the rows.
    pub(in crate::learn) fn boosting_path(sample: &Sample, random: Random) -> impl Iterator<Item = Self> {
        let (mut grower, count) = (Grower::new(sample, random), sample.len());
        let base = logit(base_rate(sample.outcomes()));
        let (mut sums, mut leaves, mut expansions) = (vec![base; count], vec![0; count], vec![Moments::ZERO; count]);
        let (mut rows, mut trees): (Vec<u32>, _) = ((0..count as u32).collect(), Vec::new());
        ROUNDS.into_iter().map(move |rounds| {
            while trees.len() < rounds {
                let drawn = count.div_ceil(2).min(MOST_DRAWN);
                draw_to_front(&mut rows, drawn, &mut grower.random);
                let mut fitted: Vec<f64> = rows[..drawn].iter().map(|&row| sums[row as usize]).collect();
                sigmoid_in_place(&mut fitted);
                for (&row, p) in rows.iter().zip(fitted) {
                    expansions[row as usize] = moments(f64::from(sample.outcomes()[row as usize]) - p, p * (1.0 - p));
                }
                let tree = grower.grow(BOOSTED, &expansions, &mut rows[..drawn]);
                grower.route(&mut leaves);
                sums.iter_mut().zip(&leaves).for_each(|(sum, &leaf)| *sum += f64::from(tree[usize::from(leaf)].value));
                trees.push(tree);
            }
            Self::new(&grower, Scale::LogOdds, base, trees.clone())
        })
    }

    fn new(grower: &Grower, scale: Scale, base: f64, trees: Vec<Vec<Leaf>>) -> Self {
        Self { bins: grower.bins.clone(), scale, base, trees, index: OnceLock::new() }
    }
}

/// The base rate, and the squared error's expansion around it. On two outcomes its splits are those of Gini's index.
fn squared_error(sample: &Sample) -> (f64, Vec<Moments>) {
    // In sixteenths every sum of residuals is exact, so rounding cannot carry a probability past 0 or 1.
    let base = (16.0 * base_rate(sample.outcomes())).round().clamp(1.0, 15.0) / 16.0;
    (base, sample.outcomes().iter().map(|&held| moments(f64::from(held) - base, 1.0)).collect())
}
