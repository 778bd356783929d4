//! The multiple-choice knapsack: take one option from each group, at the least loss, with no resource running short.
//!
//! It is solved as a linear programme by the simplex method, branching on the groups whose options cannot be mixed.

use std::ops::Range;

use crate::numeric::axpy;

/// Once there is an answer, branching stops after about this many operations, within these bounds on its programmes.
const EFFORT: f64 = 1.5e6;
const NODES: (usize, usize) = (12, 200);
const TOLERANCE: f64 = 1e-9;

#[derive(Default)]
pub struct Group {
    /// By option.
    pub losses: Vec<f64>,
    /// By option and then by resource: what the option adds to the stock.
    pub supplies: Vec<f64>,
    /// Whether exactly one option must be taken. Otherwise any weighted mean of them may be.
    pub whole: bool,
}

/// The options taken from one group, rising, with their weights.
pub type Mix = Vec<(usize, f64)>;

/// The first options of the groups that are not whole must leave no shortage, whatever the whole ones take.
pub fn solve(groups: &[Group], stock: &[f64]) -> Vec<Mix> {
    let (rows, options) =
        ((groups.len() + stock.len()) as f64, groups.iter().map(|group| group.losses.len()).sum::<usize>());
    let most_nodes = ((EFFORT / (rows * rows * options as f64)) as usize).clamp(NODES.0, NODES.1);
    let mut open = vec![groups.iter().map(|group| 0..group.losses.len()).collect::<Vec<_>>()];
    let (mut best, mut least, mut nodes) = (Vec::new(), f64::INFINITY, 0);
    while let Some(allowed) = open.pop()
        && (nodes < most_nodes || best.is_empty())
    {
        nodes += 1;
        let (mixes, loss) = relax(groups, &allowed, stock);
        if loss >= least {
            continue;
        }
        let Some(split) = (0..groups.len()).find(|&at| groups[at].whole && mixes[at].len() > 1) else {
            (best, least) = (mixes, loss);
            continue;
        };
        let ((option, weight), Range { start, end }) = (mixes[split][0], allowed[split].clone());
        // The side that the mix leans to is searched first.
        let sides =
            if weight >= 0.5 { [option + 1..end, start..option + 1] } else { [start..option + 1, option + 1..end] };
        for side in sides {
            let mut narrowed = allowed.clone();
            narrowed[split] = side;
            open.push(narrowed);
        }
    }
    best
}

/// The best mixes of the allowed options, and their loss.
///
/// A column is the weight moved from a group's first option to another, so that moving none is a feasible start and the
/// first option's own weight is the slack of the group's row. Rows are the groups, the resources and then the loss.
fn relax(groups: &[Group], allowed: &[Range<usize>], stock: &[f64]) -> (Vec<Mix>, f64) {
    let (resources, rows) = (stock.len(), groups.len() + stock.len());
    let options: usize = allowed.iter().map(ExactSizeIterator::len).sum();
    let width = options + resources + 1;
    let mut table = vec![0.0; (rows + 1) * width];
    let (mut basis, mut owners) = (Vec::with_capacity(rows), Vec::with_capacity(options));
    for (row, (group, allowed)) in groups.iter().zip(allowed).enumerate() {
        let supply = |option: usize, resource: usize| group.supplies[option * resources + resource];
        basis.push(owners.len());
        for option in allowed.clone() {
            let column = owners.len();
            table[row * width + column] = 1.0;
            table[rows * width + column] = group.losses[option] - group.losses[allowed.start];
            for resource in 0..resources {
                table[(groups.len() + resource) * width + column] =
                    supply(allowed.start, resource) - supply(option, resource);
            }
            owners.push((row, option));
        }
        table[(row + 1) * width - 1] = 1.0;
        (0..resources).for_each(|at| table[(groups.len() + at + 1) * width - 1] += supply(allowed.start, at));
    }
    for (resource, row) in table.chunks_mut(width).skip(groups.len()).take(resources).enumerate() {
        row[options + resource] = 1.0;
        row[width - 1] = (row[width - 1] + stock[resource]).max(0.0);
        basis.push(options + resource);
    }
    optimise(&mut table, width, &mut basis);

    let (mut mixes, mut loss) = (vec![Mix::new(); groups.len()], 0.0);
    for (&column, row) in basis.iter().zip(table.chunks(width)) {
        if let Some(&(group, option)) = owners.get(column).filter(|_| row[width - 1] > TOLERANCE) {
            mixes[group].push((option, row[width - 1]));
            loss += row[width - 1] * groups[group].losses[option];
        }
    }
    mixes.iter_mut().for_each(|mix| mix.sort_unstable_by_key(|&(option, _)| option));
    (mixes, loss)
}

/// The simplex method with Dantzig's rule. Every tableau is feasible, so a bound on pivots safely ends a cycle.
fn optimise(table: &mut [f64], width: usize, basis: &mut [usize]) {
    let rows = basis.len();
    let mut pivot_row = vec![0.0; width];
    for _ in 0..10 * rows {
        let (mut column, mut steepest) = (None, -TOLERANCE);
        for (at, &gradient) in table[rows * width..][..width - 1].iter().enumerate() {
            if gradient < steepest {
                (column, steepest) = (Some(at), gradient);
            }
        }
        let Some(column) = column else { return };
        let limiting = table.chunks(width).take(rows).enumerate().filter(|(_, row)| row[column] > TOLERANCE);
        let ratios = limiting.map(|(at, row)| (row[width - 1] / row[column], at));
        let Some((_, leaving)) = ratios.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        let scale = 1.0 / table[leaving * width + column];
        pivot_row.iter_mut().zip(&table[leaving * width..]).for_each(|(scaled, value)| *scaled = value * scale);
        for (at, row) in table.chunks_mut(width).enumerate() {
            if at == leaving {
                row.copy_from_slice(&pivot_row);
            } else if row[column] != 0.0 {
                axpy(-row[column], &pivot_row, row);
                row[column] = 0.0;
            }
        }
        basis[leaving] = column;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two ways to supply one unit: 0.6 of it for a loss of 1, and all of it for a loss of 3.
    fn groups(whole: bool) -> [Group; 3] {
        let group = |loss, supply, whole| Group { losses: vec![0.0, loss], supplies: vec![0.0, supply], whole };
        [group(1.0, 0.6, whole), group(3.0, 1.0, whole), group(-100.0, -1.0, false)]
    }

    #[test]
    fn a_mix_takes_the_cheapest_supply_first() {
        let mixes = solve(&groups(false), &[0.0]);
        assert!(matches!(mixes[0][..], [(1, _)]), "{mixes:?}");
        assert!((mixes[1][1].1 - 0.4).abs() < 1e-12, "{mixes:?}");
    }

    #[test]
    fn whole_groups_take_the_cheapest_combination_that_is_enough() {
        let taken: Vec<_> = solve(&groups(true), &[0.0]).concat().iter().map(|&(option, _)| option).collect();
        assert_eq!(taken, [0, 1, 1]);
    }
}
