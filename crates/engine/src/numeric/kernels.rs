//! Loops over long slices, in SIMD. Sums run in one fixed order, so every platform gets the same bits.

use std::array::from_fn;
use std::f64::consts::{LN_2, LOG2_E};

use wide::{f64x4, f64x8};

/// The kernels take this many numbers at a time, as independent vectors that hide each other's latency.
const LANES: usize = 8;

/// The length of a [`Columns`] view is a multiple of this.
pub const CHUNK: usize = 16;

/// So many rows stay in the cache from one kernel to the next.
pub const BLOCK: usize = 256;

/// The same rows of chosen columns of a column-major matrix.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    /// The matrix, from the first row of the view onward.
    pub values: &'a [f64],
    /// The distance from one column to the next, a multiple of [`CHUNK`].
    pub stride: usize,
    pub chosen: &'a [usize],
}

impl<'a> Columns<'a> {
    /// The first `rows` values of the chosen column at `index`.
    #[inline]
    pub fn column(self, index: usize, rows: usize) -> &'a [f64] {
        &self.values[self.chosen[index] * self.stride..][..rows]
    }

    /// The view from a later row, at the start of a chunk.
    pub fn skipping(self, rows: usize) -> Self {
        Self { values: &self.values[rows..], ..self }
    }

    /// Writes the weighted sum of the columns to `out`.
    pub fn combine(self, weights: &[f64], out: &mut [f64]) {
        let (chunks, stride) = (self.values.as_chunks::<CHUNK>().0, self.stride / CHUNK);
        for (row, out) in out.as_chunks_mut::<CHUNK>().0.iter_mut().enumerate() {
            let (chunks, mut sums) = (&chunks[row..], [f64x8::ZERO; 2]);
            for (&column, &weight) in self.chosen.iter().zip(weights) {
                for (sum, &half) in sums.iter_mut().zip(chunks[column * stride].as_chunks().0) {
                    *sum += f64x8::splat(weight) * f64x8::from_array(half);
                }
            }
            out.as_chunks_mut().0.iter_mut().zip(sums).for_each(|(out, sum)| *out = sum.to_array());
        }
    }

    /// Adds the inner product of `vector` with each of the first `out.len()` columns to `out`.
    pub fn project(self, vector: &[f64], out: &mut [f64]) {
        let mut done = 0;
        while done < out.len() {
            done += match out.len() - done {
                1 => {
                    out[done] += dot(self.column(done, vector.len()), vector);
                    1
                }
                2 => self.project_several::<2>(done, vector, out),
                3 | 5 => self.project_several::<3>(done, vector, out),
                _ => self.project_several::<4>(done, vector, out),
            };
        }
    }

    /// Columns taken together share each load of the vector.
    #[inline(always)]
    fn project_several<const N: usize>(self, first: usize, vector: &[f64], out: &mut [f64]) -> usize {
        let vector = vector.as_chunks::<4>().0;
        let mut columns = [vector; N];
        for (index, column) in columns.iter_mut().enumerate() {
            *column = self.column(first + index, 4 * vector.len()).as_chunks().0;
        }
        let mut sums = [f64x4::ZERO; N];
        for (row, &values) in vector.iter().enumerate() {
            for (sum, column) in sums.iter_mut().zip(columns) {
                *sum += f64x4::from_array(values) * f64x4::from_array(column[row]);
            }
        }
        for (out, sum) in out[first..].iter_mut().zip(sums) {
            let sum = sum.to_array();
            *out += (sum[0] + sum[2]) + (sum[1] + sum[3]);
        }
        N
    }
}

/// The inner product of two slices of one length.
#[inline]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let sums = a
        .iter()
        .zip(b)
        .fold(f64x8::ZERO, |sums, (&a, &b)| sums + f64x8::from_array(a) * f64x8::from_array(b))
        .to_array();
    let sum = ((sums[0] + sums[2]) + (sums[4] + sums[6])) + ((sums[1] + sums[3]) + (sums[5] + sums[7]));
    a_rest.iter().zip(b_rest).fold(sum, |sum, (a, b)| sum + a * b)
}

/// `y += a * x`, for two slices of one length.
#[inline]
pub fn axpy(a: f64, x: &[f64], y: &mut [f64]) {
    let ((x, x_rest), (y, y_rest)) = (x.as_chunks::<LANES>(), y.as_chunks_mut::<LANES>());
    x.iter()
        .zip(y)
        .for_each(|(&x, y)| *y = (f64x8::from_array(*y) + f64x8::splat(a) * f64x8::from_array(x)).to_array());
    x_rest.iter().zip(y_rest).for_each(|(x, y)| *y += a * x);
}

/// Turns log odds into probabilities, to about 14 digits.
pub fn sigmoid_in_place(values: &mut [f64]) {
    #[inline(always)]
    fn sigmoid(values: [f64; 4]) -> [f64; 4] {
        let limit = f64x4::splat(LIMIT);
        let (odds, one) = exp_ratio(-f64x4::from_array(values).fast_max(-limit).fast_min(limit));
        (one / (one + odds)).to_array()
    }
    let (chunks, rest) = values.as_chunks_mut();
    chunks.iter_mut().for_each(|chunk| *chunk = sigmoid(*chunk));
    if !rest.is_empty() {
        let padded = sigmoid(from_fn(|index| rest.get(index).copied().unwrap_or(0.0)));
        rest.iter_mut().zip(padded).for_each(|(value, probability)| *value = probability);
    }
}

/// Sums `ln sigmoid(margin)` and replaces each margin by that term's derivative, `sigmoid(-margin)`.
///
/// It takes one logarithm, of the product, so there must be at most [`BLOCK`] margins, in whole chunks.
pub fn log_sigmoid_sum(margins: &mut [f64]) -> f64 {
    let (mut linear, mut product) = (f64x4::ZERO, f64x4::ONE);
    let mut ratios = [(f64x4::ZERO, f64x4::ZERO); 16];
    // Two short loops overlap their iterations better than one long one.
    for margins in margins.as_chunks_mut().0.chunks_mut(ratios.len()) {
        for (&margin, ratio) in margins.iter().zip(&mut ratios) {
            *ratio = exp_ratio((-f64x4::from_array(margin).abs()).fast_max(f64x4::splat(-LIMIT)));
        }
        for (chunk, &(odds, one)) in margins.iter_mut().zip(&ratios) {
            let margin = f64x4::from_array(*chunk);
            let (scale, wrong) = (f64x4::ONE / (one + odds), margin.simd_lt(f64x4::ZERO));
            linear += margin & wrong;
            product *= one * scale;
            *chunk = (wrong.select(one, odds) * scale).to_array();
        }
    }
    linear.to_array().iter().sum::<f64>() + libm::log(product.to_array().iter().product())
}

/// The exponential of anything within this limit is a normal number, as is its product with a datum.
const LIMIT: f64 = 500.0;

/// `exp(x)` as a numerator and a denominator (Padé's 5/5), so that a sigmoid needs only one division.
#[inline(always)]
fn exp_ratio(x: f64x4) -> (f64x4, f64x4) {
    let splat = f64x4::splat;
    // Adding 1.5 * 2^52 rounds to a whole number and leaves it in the low bits, with the exponent's bias added.
    let shifter = splat(6_755_399_441_055_744.0 + 1023.0);
    let shifted = x * splat(LOG2_E) + shifter;
    let rest = x - (shifted - shifter) * splat(LN_2);
    let square = rest * rest;
    let even = splat(1.0) + square * (splat(1.0 / 9.0) + square * splat(1.0 / 1008.0));
    let odd = rest * (splat(0.5) + square * (splat(1.0 / 72.0) + square * splat(1.0 / 30240.0)));
    ((even + odd) * f64x4::from_bits(shifted.to_bits() << 52), even - odd)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::numeric::sigmoid;

    proptest! {
        #[test]
        fn the_kernels_agree_with_plain_loops(x in vec(-60.0..60.0, 0..70), a in -3.0..3.0) {
            let close = |got: f64, want: f64| (got - want).abs() <= 1e-12 * want.abs();
            let mut y = x.clone();
            sigmoid_in_place(&mut y);
            prop_assert!(x.iter().zip(&y).all(|(&x, &y)| close(y, sigmoid(x))));
            prop_assert!((dot(&x, &y) - x.iter().zip(&y).map(|(x, y)| x * y).sum::<f64>()).abs() < 1e-10);

            let expected: Vec<f64> = x.iter().zip(&y).map(|(x, y)| y + a * x).collect();
            axpy(a, &x, &mut y);
            prop_assert_eq!(y, expected);

            let whole = &x[..x.len() / CHUNK * CHUNK];
            let mut slopes = whole.to_vec();
            let expected: f64 = whole.iter().map(|&x| sigmoid(x).ln()).sum();
            prop_assert!((log_sigmoid_sum(&mut slopes) - expected).abs() < 1e-10);
            prop_assert!(whole.iter().zip(&slopes).all(|(&x, &slope)| close(slope, sigmoid(-x))));
        }
    }

    proptest! {
        #[test]
        fn chosen_columns_combine_and_project(values in vec(-9.0..9.0, 48 * 5), chosen in vec(0..5_usize, 0..12)) {
            let columns = Columns { values: &values[16..], stride: 48, chosen: &chosen };
            let at = |index: usize, row: usize| values[chosen[index] * 48 + 16 + row];
            let (mut combined, mut projected) = ([0.0; 32], vec![1.0; chosen.len()]);
            columns.combine(&values[..chosen.len()], &mut combined);
            columns.project(&values[..32], &mut projected);
            for (row, got) in combined.iter().enumerate() {
                prop_assert!((got - (0..chosen.len()).map(|i| values[i] * at(i, row)).sum::<f64>()).abs() < 1e-10);
            }
            for (i, got) in projected.iter().enumerate() {
                prop_assert!((got - 1.0 - (0..32).map(|row| values[row] * at(i, row)).sum::<f64>()).abs() < 1e-10);
            }
        }
    }

    #[test]
    fn the_sigmoid_saturates() {
        let mut values = [f64::NEG_INFINITY, -1e300, 0.0, 1e300, f64::INFINITY];
        sigmoid_in_place(&mut values);
        assert!(values[..2].iter().all(|value| (0.0..1e-200).contains(value)));
        assert_eq!(values[2..], [0.5, 1.0, 1.0]);
    }
}
