//! Exact SHAP values of a sum of trees (Lundberg and others, 2020, in its path-dependent form).
//!
//! A leaf is a game of its own among the variables of its conditions. A coalition is worth the leaf's value times, for
//! each condition, 1 or 0 as the point passes it if the variable is present, and its cover if absent. The Shapley
//! values of such a product are integrals of polynomials (Owen, 1972), and depend only on which conditions pass.

use crate::learn::{Condition, DEEPEST, Trees};
use crate::space::Points;

/// Gauss and Legendre's five nodes and weights on the unit interval, exact for the nine other conditions of the deepest leaf.
const QUADRATURE: [(f64, f64); DEEPEST / 2] = [
    (0.046_910_077_030_668, 0.118_463_442_528_094_54),
    (0.230_765_344_947_158_45, 0.239_314_335_249_683_23),
    (0.5, 0.284_444_444_444_444_44),
    (0.769_234_655_052_841_5, 0.239_314_335_249_683_23),
    (0.953_089_922_969_332, 0.118_463_442_528_094_54),
];

/// The base value, and each point's values.
pub fn explain(trees: &Trees, points: &Points) -> (f64, Points) {
    let (width, count) = (points.width(), points.len());
    let encode = |variable: usize| points.rows().map(|point| trees.bins[variable].of(point[variable])).collect();
    let columns: Vec<Vec<u8>> = (0..width).map(encode).collect();
    let (mut base, mut totals) = (trees.base, vec![vec![0.0; count]; width]);
    let (mut patterns, mut shares) = (vec![0_u16; count], vec![[0.0; 1 << DEEPEST]; DEEPEST]);
    for leaf in trees.trees.iter().flatten() {
        let (value, conditions) = (f64::from(leaf.value), &leaf.conditions);
        base += value * conditions.iter().map(|condition| f64::from(condition.cover)).product::<f64>();
        patterns.fill(0);
        for (bit, &Condition { variable, bins, .. }) in conditions.iter().enumerate() {
            let rows = patterns.iter_mut().zip(&columns[variable]);
            if trees.bins[variable].is_ordered() {
                // A comparison takes many rows at once, where a shift takes one.
                let (first, span) = (bins.trailing_zeros() as u8, bins.count_ones() as u8);
                rows.for_each(|(pattern, bin)| *pattern |= u16::from(bin.wrapping_sub(first) < span) << bit);
            } else {
                rows.for_each(|(pattern, bin)| *pattern |= ((bins >> bin & 1) as u16) << bit);
            }
        }
        let mut solve = |pattern: u16| {
            shapley(conditions, pattern)
                .zip(&mut shares)
                .for_each(|(share, table)| table[usize::from(pattern)] = value * share);
        };
        match 1 << conditions.len() {
            possible if usize::from(possible) < count => (0..possible).for_each(solve),
            _ => patterns.iter().copied().for_each(&mut solve),
        }
        for (condition, table) in conditions.iter().zip(&shares) {
            let rows = totals[condition.variable].iter_mut().zip(&patterns);
            rows.for_each(|(total, &pattern)| *total += table[usize::from(pattern) % table.len()]);
        }
    }
    (base, Points::from_rows(width, (0..count).map(|row| totals.iter().map(|column| column[row]).collect::<Vec<_>>())))
}

/// The Shapley values in a leaf of value 1, for a point that passes the conditions whose bits are set in `pattern`.
fn shapley(conditions: &[Condition], pattern: u16) -> impl Iterator<Item = f64> {
    let gains = conditions.iter().enumerate().map(move |(bit, condition)| {
        let cover = f64::from(condition.cover);
        (cover, f64::from(pattern >> bit & 1) - cover)
    });
    let products =
        QUADRATURE.map(|(t, weight)| gains.clone().fold(weight, |product, (cover, gain)| product * (cover + t * gain)));
    gains.map(move |(cover, gain)| {
        gain * (0..products.len()).map(|node| products[node] / (cover + QUADRATURE[node].0 * gain)).sum::<f64>()
    })
}
