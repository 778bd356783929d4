//! NSGA-III (Deb and Jain, 2014): each variable's distance from its wish is an objective, each target a constraint.

use super::niching::{Member, Niching};
use super::operators::Operators;
use crate::plan::search::{Candidate, Search};
use crate::plan::{FrontPoint, Plan, Stop, Trace};
use crate::random::Random;
use crate::space::Points;

const GENERATIONS: usize = 100;

pub fn plan(mut search: Search, random: &mut Random) -> Plan {
    let (problem, targets) = (search.problem, search.aim.targets.clone());
    let member = |candidate: Candidate| {
        let distances = problem.genes.iter().zip(&candidate.values).map(|(gene, &value)| {
            let variable = &problem.space().variables[gene.variable];
            variable.merit(value).map_or_else(|| variable.domain.distance(value, gene.wish), |merit| 1.0 - merit)
        });
        let shortfalls = targets.iter().zip(&candidate.probabilities).map(|(target, p)| (target - p).max(0.0));
        let (objectives, violation) = (distances.collect(), shortfalls.sum());
        Member { values: candidate.values, objectives, violation }
    };
    let evaluate = |batch: &Points| search.evaluate(batch).into_iter().map(member).collect();
    let front = evolve(&Operators::blending(&problem.genes), problem.genes.len(), GENERATIONS, random, evaluate);

    let mut plan = search.conclude(Stop::Budget, Trace::None);
    if problem.settings.trace {
        let front = search.evaluate(&Points::from_rows(problem.genes.len(), front.iter().map(|one| &one.values)));
        let shown = front.iter().map(|one| {
            let point = problem.whole(&one.values);
            FrontPoint { probability: one.probability(), score: problem.space().score(&point), valid: one.valid, point }
        });
        plan.trace = Trace::Front(shown.collect());
    }
    plan
}

/// Returns the last generation's non-dominated front.
fn evolve(
    operators: &Operators,
    objectives: usize,
    generations: usize,
    random: &mut Random,
    mut evaluate: impl FnMut(&Points) -> Vec<Member>,
) -> Vec<Member> {
    let mut niching = Niching::new(objectives);
    let size = niching.population();
    let mut population = niching.survivors(evaluate(&operators.populate(size, random)), random);
    for _ in 1..generations {
        let parents: Vec<_> = population.iter().map(|member| member.values.as_slice()).collect();
        let mut children = evaluate(&operators.breed(&parents, size, random));
        population.append(&mut children);
        population = niching.survivors(population, random);
    }
    Niching::front(population)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;
    use crate::plan::Limit;
    use crate::plan::gene::Gene;
    use crate::random::stream;
    use crate::space::{Domain, Role, Variable};

    /// The three-objective front found over the unit cube.
    fn front(variables: usize, generations: usize, function: fn(&[f64]) -> [f64; 3]) -> Vec<Vec<f64>> {
        let variable = Variable::new("x", Role::Configuration, Domain::Continuous { min: 0.0, max: 1.0 });
        let genes: Vec<_> = (0..variables).map(|at| Gene::new(at, &variable, Limit::Free, 0.93).unwrap()).collect();
        let member = |x: &[f64]| Member { values: x.into(), objectives: function(x).into(), violation: 0.0 };
        let evaluate = |batch: &Points| batch.rows().map(member).collect();
        let front = evolve(&Operators::blending(&genes), 3, generations, &mut stream(1, "test", 0), evaluate);
        front.into_iter().map(|member| member.objectives).collect()
    }

    /// Inverted generational distance: the mean distance from the true front, on evenly spread rays, to the one found.
    fn distance_to(front: &[Vec<f64>], on_true_front: fn([f64; 3]) -> [f64; 3]) -> f64 {
        let rays = (0..=9).flat_map(|a| (0..=9 - a).map(move |b| [a, b, 9 - a - b].map(|part| f64::from(part) / 9.0)));
        let gap = |a: &[f64], b: [f64; 3]| a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt();
        rays.map(on_true_front)
            .map(|ideal| front.iter().map(|found| gap(found, ideal)).fold(9.0, f64::min))
            .sum::<f64>()
            / 55.0
    }

    #[test]
    fn reaches_the_plane_of_dtlz1() {
        let front = front(7, 800, |x| {
            let g = 100.0 * x[2..].iter().map(|x| 1.0 + (x - 0.5).powi(2) - (20.0 * PI * (x - 0.5)).cos()).sum::<f64>();
            [x[0] * x[1], x[0] * (1.0 - x[1]), 1.0 - x[0]].map(|f| 0.5 * f * (1.0 + g))
        });
        let distance = distance_to(&front, |ray| ray.map(|part| 0.5 * part));
        assert!(distance < 0.01, "{distance}");
    }

    #[test]
    fn reaches_the_sphere_of_dtlz2() {
        let front = front(12, 400, |x| {
            let g: f64 = x[2..].iter().map(|x| (x - 0.5).powi(2)).sum();
            let (a, b) = (x[0] * PI / 2.0, x[1] * PI / 2.0);
            [a.cos() * b.cos(), a.cos() * b.sin(), a.sin()].map(|f| f * (1.0 + g))
        });
        let distance = distance_to(&front, |ray| ray.map(|part| part / ray.iter().map(|r| r * r).sum::<f64>().sqrt()));
        assert!(distance < 0.01, "{distance}");
    }
}
