//! The genetic operators that TUNE's search, NSGA-III and FITEST share.

use rand::RngExt;

use crate::plan::gene::{Gene, draw};
use crate::random::Random;
use crate::space::Points;

/// Shares of mutations that put back the present value and that draw afresh. The rest take a small step.
const RESTORE: f32 = 0.2;
const REDRAW: f32 = 0.2;

pub struct Operators<'a> {
    pub genes: &'a [Gene],
    /// Whether crossover spreads numbers around their parents' (simulated binary crossover) or only swaps them.
    pub blend: bool,
    /// The chance that each gene mutates.
    pub mutation: f32,
}

impl<'a> Operators<'a> {
    /// The usual choice of many-objective searches: simulated binary crossover, and about one mutation a child.
    pub fn blending(genes: &'a [Gene]) -> Self {
        Self { genes, blend: true, mutation: 1.0 / genes.len().max(2) as f32 }
    }

    /// The present configuration, so that leaving a variable alone is within reach, and uniform draws.
    pub fn populate(&self, size: usize, random: &mut Random) -> Points {
        let mut population = Points::single(&self.genes.iter().map(|gene| gene.present).collect::<Vec<_>>());
        (1..size).for_each(|_| population.push(&draw(self.genes, random)));
        population
    }

    /// Children of parents chosen by binary tournament. `parents` are in order, fittest first.
    pub fn breed(&self, parents: &[&[f64]], count: usize, random: &mut Random) -> Points {
        let mut children = Points::new(self.genes.len());
        let size = parents.len() as u32;
        for child in 0..count {
            let mut select = || parents[random.random_range(0..size).min(random.random_range(0..size)) as usize];
            let (mother, father) = (select(), select());
            children.push(mother);
            for ((value, &other), gene) in children.row_mut(child).iter_mut().zip(father).zip(self.genes) {
                if random.random() {
                    *value = if self.blend && gene.ordered { blend(gene, *value, other, random) } else { other };
                }
                if random.random::<f32>() < self.mutation {
                    *value = mutate(gene, *value, random);
                }
            }
        }
        children
    }
}

/// Simulated binary crossover with distribution index 31: the child near `father`.
fn blend(gene: &Gene, mother: f64, father: f64, random: &mut Random) -> f64 {
    let root = root_of_uniform(5, random);
    let spread = if random.random() { root } else { 1.0 / root };
    gene.domain.snap(father + (father - mother) * (spread - 1.0) / 2.0)
}

fn mutate(gene: &Gene, value: f64, random: &mut Random) -> f64 {
    let kind: f32 = random.random();
    if kind < RESTORE {
        return gene.present;
    }
    if kind < RESTORE + REDRAW || !gene.ordered {
        return gene.domain.sample(random);
    }
    // Polynomial mutation with distribution index 15. An integer moves by at least one.
    let step = (1.0 - root_of_uniform(4, random)) * gene.range();
    let step = if gene.domain.is_discrete() { step.ceil() } else { step };
    gene.domain.snap(if random.random() { value + step } else { value - step })
}

/// A uniform draw from (0, 1] under `depth` square roots, which are far cheaper than a power and exact everywhere.
fn root_of_uniform(depth: u32, random: &mut Random) -> f64 {
    (0..depth).fold(1.0 - f64::from(random.random::<f32>()), |value, _| value.sqrt())
}
