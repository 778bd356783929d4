//! NSGA-III's selection: non-dominated sorting, then spreading the last front along reference directions.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;

use crate::numeric::{argsort, dot};
use crate::random::Random;

/// Bounds the directions and with them the population, so parents and children together fit in a [`Set`].
const MOST_DIRECTIONS: usize = 56;
const SMALLEST_POPULATION: usize = 32;

/// Members, one bit each.
type Set = u128;

pub struct Member {
    pub values: Vec<f64>,
    /// To be minimised.
    pub objectives: Vec<f64>,
    /// Zero when the constraints hold.
    pub violation: f64,
}

pub struct Niching {
    /// Unit vectors, by objective and then by direction.
    directions: Vec<Vec<f64>>,
    /// The least value yet of each objective.
    ideal: Vec<f64>,
}

impl Niching {
    /// Das and Dennis's finest lattice that fits, and in many dimensions, where it lies on the edges, an inner layer.
    pub fn new(objectives: usize) -> Self {
        let mut divisions = 1;
        let mut count = objectives;
        while objectives > 1 && count * (objectives + divisions) / (divisions + 1) <= MOST_DIRECTIONS {
            (count, divisions) = (count * (objectives + divisions) / (divisions + 1), divisions + 1);
        }
        let mut rays = lattice(objectives, divisions);
        if divisions < objectives {
            let inward = |corner: Vec<f64>| corner.iter().map(|part| part + 1.0 / objectives as f64).collect();
            rays.extend(lattice(objectives, 1).into_iter().map(inward));
        }
        rays.truncate(MOST_DIRECTIONS);
        let component = |objective: usize| rays.iter().map(|ray| ray[objective] / dot(ray, ray).sqrt()).collect();
        Self { directions: (0..objectives).map(component).collect(), ideal: vec![f64::INFINITY; objectives] }
    }

    pub fn population(&self) -> usize {
        self.directions[0].len().max(SMALLEST_POPULATION)
    }

    /// The next generation, by front and then by violation.
    pub fn survivors(&mut self, mut members: Vec<Member>, random: &mut Random) -> Vec<Member> {
        let size = self.population();
        members.sort_by(|a, b| a.violation.total_cmp(&b.violation));
        let feasible = members.partition_point(|member| member.violation == 0.0);
        for member in &members[..feasible] {
            self.ideal.iter_mut().zip(&member.objectives).for_each(|(ideal, &value)| *ideal = ideal.min(value));
        }
        if feasible <= size {
            members.truncate(size);
            return members;
        }
        members.truncate(feasible);
        let dominators = dominators(&members);
        let (mut chosen, mut left) = (Vec::new(), (1 << feasible) - 1);
        while chosen.len() < size {
            let front: Vec<_> = (0..feasible).filter(|&at| left >> at & 1 == 1 && dominators[at] & left == 0).collect();
            front.iter().for_each(|at| left &= !(1 << at));
            if chosen.len() + front.len() <= size {
                chosen.extend(front);
            } else {
                self.fill(&members, &mut chosen, &front, random);
            }
        }
        let mut members: Vec<_> = members.into_iter().map(Some).collect();
        chosen.into_iter().filter_map(|at| members[at].take()).collect()
    }

    /// The distinct members that no other beats, among those that break the constraints least.
    pub fn front(mut members: Vec<Member>) -> Vec<Member> {
        let least = members.iter().map(|member| member.violation).fold(f64::INFINITY, f64::min);
        members.retain(|member| member.violation == least);
        let dominators = dominators(&members);
        members.into_iter().zip(dominators).filter(|&(_, set)| set == 0).map(|(member, _)| member).collect()
    }

    /// Completes `chosen` from `front`, always from the direction that has the fewest members so far.
    fn fill(&self, members: &[Member], chosen: &mut Vec<usize>, front: &[usize], random: &mut Random) {
        let considered: Vec<_> = chosen.iter().chain(front).map(|&at| members[at].objectives.as_slice()).collect();
        let niches = self.associate(&considered);
        let (settled, waiting) = niches.split_at(chosen.len());
        let mut crowd = vec![0; self.directions[0].len()];
        settled.iter().for_each(|&(niche, _)| crowd[niche] += 1);
        // A member's turn is the crowd of its niche when it is taken: the nearest to the direction goes first.
        let mut turns = vec![0.0; front.len()];
        for at in argsort(&waiting.iter().map(|&(_, distance)| distance).collect::<Vec<_>>()) {
            turns[at] = f64::from(crowd[waiting[at].0]) + f64::from(random.random::<f32>());
            crowd[waiting[at].0] += 1;
        }
        let missing = self.population() - chosen.len();
        chosen.extend(argsort(&turns)[..missing].iter().map(|&at| front[at]));
    }

    /// Each point's nearest direction and its squared distance from it, once the objectives are normalised.
    fn associate(&self, points: &[&[f64]]) -> Vec<(usize, f64)> {
        let intercepts = self.intercepts(points);
        let mut along = vec![0.0; self.directions[0].len()];
        let nearest = points.iter().map(|point| {
            along.fill(0.0);
            let mut length = 0.0;
            for (objective, components) in self.directions.iter().enumerate() {
                let value = (point[objective] - self.ideal[objective]) / intercepts[objective];
                along.iter_mut().zip(components).for_each(|(along, component)| *along += value * component);
                length += value * value;
            }
            let niche = (1..along.len()).fold(0, |best, at| if along[at] > along[best] { at } else { best });
            (niche, length - along[niche] * along[niche])
        });
        nearest.collect()
    }

    /// Where the plane through the extreme points cuts each axis, or the worst values if it is degenerate.
    fn intercepts(&self, points: &[&[f64]]) -> Vec<f64> {
        const OFF_AXIS: f64 = 1e3;
        let count = self.ideal.len();
        let (mut worst, mut extremes) = (vec![1e-9_f64; count], vec![(f64::INFINITY, 0); count]);
        for (index, point) in points.iter().enumerate() {
            let shifted = || point.iter().zip(&self.ideal).map(|(value, ideal)| value - ideal);
            let (first, second) = shifted().fold((0.0, 0.0), |(a, b), v| if v > a { (v, a) } else { (a, v.max(b)) });
            for (axis, value) in shifted().enumerate() {
                worst[axis] = worst[axis].max(value);
                let achievement = value.max(OFF_AXIS * if value == first { second } else { first });
                if achievement < extremes[axis].0 {
                    extremes[axis] = (achievement, index);
                }
            }
        }
        let matrix = DMatrix::from_fn(count, count, |row, axis| points[extremes[row].1][axis] - self.ideal[axis]);
        match matrix.lu().solve(&DVector::repeat(count, 1.0)) {
            Some(plane) if plane.iter().all(|slope| (1e-9..1e9).contains(slope)) => {
                plane.iter().zip(worst).map(|(slope, worst)| worst.min(1.0 / slope)).collect()
            }
            _ => worst,
        }
    }
}

/// For each member, those that dominate it. Of equal members the earlier dominates, so that copies go last.
fn dominators(members: &[Member]) -> Vec<Set> {
    let mut no_worse = vec![Set::MAX; members.len()];
    for objective in 0..members[0].objectives.len() {
        let values: Vec<_> = members.iter().map(|member| member.objectives[objective]).collect();
        let mut seen = 0;
        for ties in argsort(&values).chunk_by(|&a, &b| values[a] == values[b]) {
            ties.iter().for_each(|at| seen |= 1 << at);
            ties.iter().for_each(|&at| no_worse[at] &= seen);
        }
    }
    let dominating = |at: usize| {
        let equals = (at..members.len()).filter(|&other| no_worse[at] == no_worse[other]);
        equals.fold(no_worse[at], |set, other| set & !(1 << other))
    };
    (0..members.len()).map(dominating).collect()
}

/// Every way to share `divisions` among the objectives.
fn lattice(objectives: usize, divisions: usize) -> Vec<Vec<f64>> {
    if objectives == 1 {
        return vec![vec![divisions as f64]];
    }
    let extended = |last: usize| {
        let mut rays = lattice(objectives - 1, divisions - last);
        rays.iter_mut().for_each(|ray| ray.push(last as f64));
        rays
    };
    (0..=divisions).flat_map(extended).collect()
}
