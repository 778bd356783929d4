//! Prediction without walking a tree, after QuickScorer (Lucchese and others, 2015).
//!
//! Every leaf has a bit, and every bin of every variable the set of leaves that it allows. The intersection of a point's
//! sets holds one leaf of each tree. The fixed variables' sets are intersected once for a whole batch.

use super::Leaf;
use super::bins::{BINS, Bins};
use crate::predictor::Slice;
use crate::space::Points;

/// Values are whole multiples of this, so their sum is the same in any order and a plateau is exactly flat.
const UNIT: f64 = 1.0 / (1 << 24) as f64;

/// From this many points along one variable, filling its whole curve is quicker than finding each point's leaves.
const CURVE_POINTS: usize = 4;

#[derive(Clone, Debug)]
pub struct Index {
    /// The bits that are leaves. Every tree has the same room, a power of two, so every word of an intersection has as
    /// many bits set and the loop over them is predictable.
    leaves: Vec<u64>,
    values: Vec<[i32; 64]>,
    variables: Vec<Sets>,
}

#[derive(Clone, Debug)]
struct Sets {
    /// One set of leaves after another, by bin.
    allowed: Vec<u64>,
    /// Each leaf's first bin, and the one after its last.
    spans: Vec<[(u8, u8); 64]>,
}

impl Index {
    pub fn new(bins: &[Bins], trees: &[Vec<Leaf>]) -> Self {
        let room = trees.iter().map(Vec::len).max().unwrap_or(1).next_power_of_two();
        let words = (trees.len() * room).div_ceil(64);
        let everything = |bins: &Bins| Sets {
            allowed: vec![u64::MAX; bins.count() * words],
            spans: vec![[(0, BINS as u8); 64]; words],
        };
        let mut index = Self {
            leaves: vec![0; words],
            values: vec![[0; 64]; words],
            variables: bins.iter().map(everything).collect(),
        };
        for (slot, leaf) in trees.iter().enumerate().flat_map(|(tree, leaves)| (tree * room..).zip(leaves)) {
            let (word, bit) = (slot / 64, slot % 64);
            index.leaves[word] |= 1 << bit;
            index.values[word][bit] = (f64::from(leaf.value) / UNIT).round() as i32;
            for condition in &leaf.conditions {
                let Sets { allowed, spans } = &mut index.variables[condition.variable];
                spans[word][bit] = (condition.bins.trailing_zeros() as u8, 64 - condition.bins.leading_zeros() as u8);
                let existing = u64::MAX >> (64 - bins[condition.variable].count());
                ones(existing & !condition.bins).for_each(|bin| allowed[bin * words + word] &= !(1 << bit));
            }
        }
        index
    }

    pub fn sums(&self, bins: &[Bins], slice: Slice, points: &Points, out: &mut [f64]) {
        let narrow = |set: &mut [u64], (variable, value): (usize, f64)| {
            let allowed = &self.variables[variable].allowed[usize::from(bins[variable].of(value)) * set.len()..];
            set.iter_mut().zip(allowed).for_each(|(word, allowed)| *word &= allowed);
        };
        let mut reachable = self.leaves.clone();
        slice.fixed().for_each(|fixed| narrow(&mut reachable, fixed));
        let rows = out.iter_mut().zip(points.rows());
        match *slice.free {
            [variable] if points.len() >= CURVE_POINTS && bins[variable].is_ordered() => {
                let curve = self.curve(&reachable, variable);
                rows.for_each(|(out, point)| *out = curve[usize::from(bins[variable].of(point[0]))] as f64 * UNIT);
            }
            _ => {
                let mut reached = reachable.clone();
                for (out, point) in rows {
                    reached.copy_from_slice(&reachable);
                    slice.varying(point).for_each(|free| narrow(&mut reached, free));
                    let add = |sum, (&word, values): (&u64, &[i32; 64])| {
                        ones(word).fold(sum, |sum, bit| sum + i64::from(values[bit]))
                    };
                    *out = reached.iter().zip(&self.values).fold(0, add) as f64 * UNIT;
                }
            }
        }
    }

    /// The sum in each bin of the one free variable: a leaf steps it up where it begins and down where it ends.
    fn curve(&self, reachable: &[u64], variable: usize) -> [i64; BINS + 1] {
        let (mut curve, mut level) = ([0; BINS + 1], 0);
        for ((&word, values), spans) in reachable.iter().zip(&self.values).zip(&self.variables[variable].spans) {
            for bit in ones(word) {
                curve[usize::from(spans[bit].0)] += i64::from(values[bit]);
                curve[usize::from(spans[bit].1)] -= i64::from(values[bit]);
            }
        }
        curve.map(|step| {
            level += step;
            level
        })
    }
}

/// The positions of a word's set bits.
#[inline]
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
