//! Dense grids over the configuration, which share no code with the planners.

use tunelab_engine::knowledge::Knowledge;
use tunelab_engine::plan::{Goal, Weights};
use tunelab_engine::space::{Points, Role};

/// The first grid has about this many points.
const POINTS: f64 = 30_000.0;
/// Finer grids around the best point, each half as wide as the last.
const ZOOMS: i32 = 9;

/// A point's standing under a goal: whether it misses a target, and then its loss.
pub type Standing = (bool, f64);

pub struct Grid<'a> {
    knowledge: &'a Knowledge,
    state: &'a [f64],
    free: Vec<usize>,
}

impl<'a> Grid<'a> {
    pub fn new(knowledge: &'a Knowledge, state: &'a [f64]) -> Self {
        Self { knowledge, state, free: knowledge.space.with_role(Role::Configuration) }
    }

    pub fn has_valid_point(&self) -> bool {
        let mut points = self.whole_grid();
        for (at, requirement) in self.knowledge.space.requirements.iter().enumerate() {
            let met = points.rows().zip(self.predict(at, &points)).filter(|&(_, p)| p >= requirement.target);
            points = Points::from_rows(points.width(), met.map(|(point, _)| point));
        }
        !points.is_empty()
    }

    /// The best standing under each of [`Goal::ALL`].
    pub fn optima(&self) -> [Standing; 3] {
        let mut best = self.best_of(&self.whole_grid());
        for (goal, best) in best.iter_mut().enumerate() {
            for zoom in 0..ZOOMS {
                let around = |(&at, &centre): (&usize, &f64)| {
                    let domain = &self.knowledge.space.variables[at].domain;
                    let step = 0.08 * 0.5_f64.powi(zoom);
                    (-2..=2).map(|count| domain.at(domain.position(centre) + step * f64::from(count))).collect()
                };
                let points = self.product(self.free.iter().zip(&best.1).map(around).collect());
                *best = self.best_of(&points)[goal].clone();
            }
        }
        best.map(|(standing, _)| standing)
    }

    pub fn standing(&self, goal: Goal, point: &[f64], probabilities: &[f64]) -> Standing {
        let space = &self.knowledge.space;
        let valid = probabilities.iter().zip(&space.requirements).all(|(p, requirement)| *p >= requirement.target);
        let joint: f64 = probabilities.iter().product();
        let loss = match goal {
            Goal::Balanced if valid => Weights::default().objective(joint, true, space.cost(self.state, point)),
            Goal::Preferred if valid => -space.score(point),
            _ => -joint,
        };
        (!valid, loss)
    }

    fn best_of(&self, points: &Points) -> [(Standing, Vec<f64>); 3] {
        let columns: Vec<_> = (0..self.knowledge.predictors.len()).map(|at| self.predict(at, points)).collect();
        let mut best = Goal::ALL.map(|_| ((true, f64::INFINITY), Vec::new()));
        let mut point = self.state.to_vec();
        for (row, values) in points.rows().enumerate() {
            self.free.iter().zip(values).for_each(|(&at, &value)| point[at] = value);
            let probabilities: Vec<_> = columns.iter().map(|column| column[row]).collect();
            for (goal, best) in Goal::ALL.into_iter().zip(&mut best) {
                let standing = self.standing(goal, &point, &probabilities);
                if standing < best.0 {
                    *best = (standing, values.into());
                }
            }
        }
        best
    }

    fn whole_grid(&self) -> Points {
        let variables = &self.knowledge.space.variables;
        let size = |steps| self.free.iter().map(|&at| variables[at].domain.grid(steps).len() as f64).product::<f64>();
        let steps = (3..500).take_while(|&steps| size(steps) <= POINTS).last().unwrap_or(2);
        self.product(self.free.iter().map(|&at| variables[at].domain.grid(steps)).collect())
    }

    /// Every combination of the axes' values and the present ones.
    fn product(&self, axes: Vec<Vec<f64>>) -> Points {
        let mut rows = vec![vec![]];
        for (mut axis, &at) in axes.into_iter().zip(&self.free) {
            axis.push(self.state[at]);
            axis.sort_by(f64::total_cmp);
            axis.dedup();
            rows = rows.iter().flat_map(|row| axis.iter().map(move |&value| [row, &[value][..]].concat())).collect();
        }
        Points::from_rows(self.free.len(), rows)
    }

    fn predict(&self, requirement: usize, points: &Points) -> Vec<f64> {
        self.knowledge.predictors[requirement].specialise(self.state, &self.free).probabilities(points)
    }
}
