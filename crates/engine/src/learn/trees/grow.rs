//! The one tree grower: best split first, from histograms of a loss's slope and curvature.

use std::ops::Range;

use rand::RngExt;
use wide::f32x4;

use super::bins::{BINS, Bins};
use super::{Condition, DEEPEST, Leaf};
use crate::learn::sample::Sample;
use crate::numeric::argsort;
use crate::random::Random;

/// A row's or a group's residual, curvature and count, which one instruction adds.
pub type Moments = f32x4;

pub fn moments(residual: f64, curvature: f64) -> Moments {
    Moments::from_array([residual as f32, curvature as f32, 1.0, 0.0])
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub leaves: usize,
    /// The fewest rows in a leaf.
    pub rows: f32,
    /// The L2 penalty on a leaf's value.
    pub ridge: f32,
    /// The factor on a leaf's Newton step.
    pub rate: f32,
    /// The share of the variables that each split draws to choose from.
    pub variables: f64,
}

impl Shape {
    /// Twice the fall in loss from giving a group its own value.
    fn worth(&self, group: Moments) -> f32 {
        let [residual, curvature, ..] = group.to_array();
        residual * residual / (curvature + self.ridge)
    }

    fn value(&self, group: Moments) -> f32 {
        let [residual, curvature, ..] = group.to_array();
        self.rate * residual / (curvature + self.ridge)
    }
}

fn count(group: Moments) -> f32 {
    group.to_array()[2]
}

#[derive(Clone, Copy, Default)]
struct Split {
    gain: f32,
    variable: usize,
    /// The bins that go left, and their rows' sum.
    bins: u64,
    left: Moments,
}

#[derive(Clone)]
struct Node {
    rows: Range<usize>,
    sum: Moments,
    depth: usize,
    conditions: Vec<Condition>,
    split: Split,
}

impl Node {
    fn child(&self, rows: Range<usize>, bins: u64, sum: Moments) -> Self {
        let (variable, cover) = (self.split.variable, count(sum) / count(self.sum));
        let mut conditions = self.conditions.clone();
        match conditions.iter_mut().find(|condition| condition.variable == variable) {
            Some(earlier) => *earlier = Condition { variable, bins: earlier.bins & bins, cover: earlier.cover * cover },
            None => conditions.push(Condition { variable, bins, cover }),
        }
        Self { rows, sum, depth: self.depth + 1, conditions, split: Split::default() }
    }
}

pub struct Grower {
    pub bins: Vec<Bins>,
    pub random: Random,
    columns: Vec<Vec<u8>>,
    /// The variables that vary, in no order.
    candidates: Vec<usize>,
    /// The last tree's splits in turn, each with the leaf that it divided. The right half became the next leaf.
    history: Vec<(u8, Split)>,
}

impl Grower {
    pub fn new(sample: &Sample, random: Random) -> Self {
        let bins: Vec<Bins> = sample.columns().map(|(domain, column)| Bins::new(domain, column)).collect();
        let encode = |(bins, column): (&Bins, &Vec<f64>)| column.iter().map(|&value| bins.of(value)).collect();
        let columns: Vec<Vec<u8>> = bins.iter().zip(&sample.observations.columns).map(encode).collect();
        let varies = |&variable: &usize| columns[variable].windows(2).any(|pair| pair[0] != pair[1]);
        Self { candidates: (0..bins.len()).filter(varies).collect(), bins, random, columns, history: Vec::new() }
    }

    /// Grows a tree on `rows`, which index `moments` and may repeat.
    pub fn grow(&mut self, shape: Shape, moments: &[Moments], rows: &mut [u32]) -> Vec<Leaf> {
        let sum = rows.iter().fold(Moments::ZERO, |sum, &row| sum + moments[row as usize]);
        let mut nodes = vec![Node { rows: 0..rows.len(), sum, depth: 0, conditions: vec![], split: Split::default() }];
        let mut fresh = vec![0];
        self.history.clear();
        while nodes.len() < shape.leaves {
            for index in fresh {
                nodes[index].split = self.best_split(shape, &nodes[index], moments, rows);
            }
            let better =
                |best: usize, index: usize| if nodes[index].split.gain > nodes[best].split.gain { index } else { best };
            let index = (1..nodes.len()).fold(0, better);
            let (node, split) = (&nodes[index], nodes[index].split);
            if split.gain == 0.0 {
                break;
            }
            let middle =
                node.rows.start + partition(&mut rows[node.rows.clone()], &self.columns[split.variable], split.bins);
            let right = node.child(middle..node.rows.end, !split.bins, node.sum - split.left);
            nodes[index] = node.child(node.rows.start..middle, split.bins, split.left);
            fresh = vec![index, nodes.len()];
            nodes.push(right);
            self.history.push((index as u8, split));
        }
        nodes.into_iter().map(|node| Leaf { value: shape.value(node.sum), conditions: node.conditions }).collect()
    }

    /// The last tree's leaf for every row of the sample, drawn or not.
    pub fn route(&self, leaves: &mut [u8]) {
        leaves.fill(0);
        for (&(left, split), right) in self.history.iter().zip(1..) {
            let rows = leaves.iter_mut().zip(&self.columns[split.variable]);
            let divide = |leaf: &mut u8, stays: bool| *leaf = if (*leaf != left) | stays { *leaf } else { right };
            if self.bins[split.variable].is_ordered() {
                // A comparison takes sixteen rows at once, where a shift takes one.
                let end = split.bins.count_ones() as u8;
                rows.for_each(|(leaf, &bin)| divide(leaf, bin < end));
            } else {
                rows.for_each(|(leaf, &bin)| divide(leaf, split.bins >> bin & 1 == 1));
            }
        }
    }

    fn best_split(&mut self, shape: Shape, node: &Node, moments: &[Moments], rows: &[u32]) -> Split {
        let mut best = Split::default();
        if node.depth == DEEPEST || count(node.sum) < 2.0 * shape.rows {
            return best;
        }
        // Rounding alone must not split a pure node.
        let whole = shape.worth(node.sum) * (1.0 + 1e-5) + 1e-6;
        let all = self.candidates.len();
        for draw in 0..((all as f64 * shape.variables).ceil() as usize).max(2).min(all) {
            self.candidates.swap(draw, self.random.random_range(draw as u32..all as u32) as usize);
            let variable = self.candidates[draw];
            let (bins, column) = (&self.bins[variable], &self.columns[variable]);
            let mut histogram = [Moments::ZERO; BINS];
            for &row in &rows[node.rows.clone()] {
                histogram[usize::from(column[row as usize]) % BINS] += moments[row as usize];
            }
            let (mut left, mut taken) = (Moments::ZERO, 0);
            let mut take = |bin: usize| {
                left += histogram[bin];
                taken |= 1 << bin;
                let right = node.sum - left;
                let gain = shape.worth(left) + shape.worth(right) - whole;
                if gain > best.gain && count(left) >= shape.rows && count(right) >= shape.rows {
                    best = Split { gain, variable, bins: taken, left };
                }
            };
            if bins.is_ordered() {
                (0..bins.count()).for_each(take);
            } else {
                // The best division of levels is a cut through them in the order of their values (Fisher, 1958).
                let values: Vec<f64> = histogram[..bins.count()].iter().map(|&bin| shape.value(bin).into()).collect();
                argsort(&values).into_iter().for_each(&mut take);
            }
        }
        best
    }
}

/// Moves the rows in `bins` to the front, without a branch to mispredict, and counts them.
fn partition(rows: &mut [u32], column: &[u8], bins: u64) -> usize {
    let mut left = 0;
    for index in 0..rows.len() {
        let bin = column[rows[index] as usize];
        rows.swap(left, index);
        left += (bins >> bin & 1) as usize;
    }
    left
}
