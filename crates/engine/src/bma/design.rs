//! The standardised observations, and the one pass over them that gives a likelihood and its derivatives.

use std::f64::consts::LN_2;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::encoding::Encoding;
use crate::job::Pool;
use crate::numeric::{CHUNK, Columns, Symmetric, axpy, dot, log_sigmoid_sum};

/// Rows are taken in blocks that stay in the cache between a pass's steps.
const BLOCK: usize = 256;

/// Work is estimated in nanoseconds on a modest core, from sizes alone. A task aims at this much or less.
pub const TASK_WORK: f64 = 25e6;

/// The regression's columns, the intercept first. A failed row is negated, so a fit wants every row's sum positive.
#[derive(Serialize, Deserialize)]
pub struct Design {
    pub rows: usize,
    pub columns: usize,
    /// Column after column, each padded with zeros to a whole number of chunks.
    values: Vec<f64>,
}

/// The log-likelihood at some coefficients.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pass {
    pub value: f64,
    pub gradient: Vec<f64>,
    /// Minus the second derivatives, if they were asked for.
    pub information: Option<Symmetric>,
}

impl Design {
    pub fn new(encodings: &[Encoding], data: &[Vec<f64>], outcomes: &[bool]) -> Self {
        let (rows, columns) = (outcomes.len(), 1 + encodings.iter().map(Encoding::width).sum::<usize>());
        let stride = rows.next_multiple_of(CHUNK);
        let signs: Vec<f64> = outcomes.iter().map(|&satisfied| 2.0 * f64::from(satisfied) - 1.0).collect();
        let mut values = Vec::with_capacity(stride * columns);
        values.extend_from_slice(&signs);
        values.resize(stride, 0.0);
        for (encoding, data) in encodings.iter().zip(data) {
            for column in 0..encoding.width() {
                values.extend(data.iter().zip(&signs).map(|(&value, sign)| sign * encoding.code(value, column)));
                values.resize(values.len() + stride - rows, 0.0);
            }
        }
        Self { rows, columns, values }
    }

    fn stride(&self) -> usize {
        self.rows.next_multiple_of(CHUNK)
    }

    /// The work of a pass over so many columns.
    pub fn work(&self, columns: usize, information: bool) -> f64 {
        let columns = columns as f64;
        let per_row = 2.0 + 0.3 * columns + if information { 0.08 * columns * columns } else { 0.0 };
        500.0 + self.rows as f64 * per_row
    }

    pub fn pass(&self, chosen: &[usize], beta: &[f64], information: bool) -> Pass {
        self.pass_over(0..self.stride(), chosen, beta, information)
    }

    /// [`Self::pass`], with the rows shared out.
    pub async fn pooled_pass(
        self: &Arc<Self>,
        chosen: &[usize],
        beta: &[f64],
        information: bool,
        pool: &impl Pool,
    ) -> Pass {
        let blocks = self.stride().div_ceil(BLOCK).max(1);
        let span = BLOCK * task_length(blocks, self.work(chosen.len(), information));
        let task = |start| (start..self.stride().min(start + span), chosen.to_vec(), beta.to_vec(), information);
        let tasks = (0..blocks * BLOCK).step_by(span).map(task).collect();
        let work = |design: &Self, (rows, chosen, beta, information): (Range<usize>, Vec<usize>, Vec<f64>, bool)| {
            design.pass_over(rows, &chosen, &beta, information)
        };
        let mut parts = pool.map(self, tasks, work).await;
        let mut whole = parts.swap_remove(0);
        for part in parts {
            whole.value += part.value;
            axpy(1.0, &part.gradient, &mut whole.gradient);
            if let (Some(whole), Some(part)) = (&mut whole.information, &part.information) {
                whole.add(1.0, part);
            }
        }
        whole
    }

    fn pass_over(&self, rows: Range<usize>, chosen: &[usize], beta: &[f64], information: bool) -> Pass {
        // Each row of padding would count as a coin toss.
        let mut value = LN_2 * rows.end.saturating_sub(self.rows) as f64;
        let mut gradient = vec![0.0; chosen.len()];
        let mut information = information.then(|| Symmetric::zeros(chosen.len()));
        let mut buffer = [0.0; BLOCK];
        for start in rows.clone().step_by(BLOCK) {
            let columns = Columns { values: &self.values[start..], stride: self.stride(), chosen };
            let block = &mut buffer[..BLOCK.min(rows.end - start)];
            columns.combine(beta, block);
            value += log_sigmoid_sum(block);
            columns.project(block, &mut gradient);
            if let Some(information) = &mut information {
                block.iter_mut().for_each(|miss| *miss *= 1.0 - *miss);
                let weighted = &mut [0.0; BLOCK][..block.len()];
                for index in 0..chosen.len() {
                    let column = columns.column(index, block.len());
                    weighted.iter_mut().zip(column).zip(&*block).for_each(|((out, x), weight)| *out = x * weight);
                    columns.project(weighted, &mut information[index][..=index]);
                }
            }
        }
        if let Some(information) = &mut information {
            for row in 0..chosen.len() {
                (0..row).for_each(|column| information[column][row] = information[row][column]);
            }
        }
        Pass { value, gradient, information }
    }

    /// The most that a step in the coefficients moves any row's log odds.
    pub fn reach(&self, chosen: &[usize], step: &[f64]) -> f64 {
        let mut moves = vec![0.0; self.stride()];
        Columns { values: &self.values, stride: self.stride(), chosen }.combine(step, &mut moves);
        moves.iter().fold(0.0, |most, value| value.abs().max(most))
    }
}

/// How many of `items`, which take `work` in all, make a task. Little work is one task, which costs no message.
pub fn task_length(items: usize, work: f64) -> usize {
    let tasks = match work / 1e6 {
        ..1.0 => 1.0,
        ..4.0 => 2.0,
        ..16.0 => 4.0,
        _ => (work / TASK_WORK).max(8.0),
    };
    items.div_ceil(tasks as usize).max(1)
}

impl Pass {
    /// Adds the log density of a normal prior with precision `ridge`, up to a constant.
    pub fn penalised(mut self, beta: &[f64], ridge: f64) -> Self {
        if ridge > 0.0 {
            self.value -= 0.5 * ridge * dot(beta, beta);
            axpy(-ridge, beta, &mut self.gradient);
            if let Some(information) = &mut self.information {
                (0..beta.len()).for_each(|index| information[index][index] += ridge);
            }
        }
        self
    }
}
