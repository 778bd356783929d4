//! A local model of the predictors that is cheap to optimise exactly: log odds as a sum of one curve per gene.
//!
//! It is exact for a logistic or additive model, and right to first order for any other.

use super::knapsack::{Group, Mix, solve};
use crate::numeric::{logit, sigmoid};
use crate::plan::Goal;
use crate::plan::gene::Gene;
use crate::plan::search::{Candidate, Search};
use crate::space::{Domain, Points};

/// The loss of falling short of a target by one unit of log odds, or of overspending by one: more than any gain.
const SHORTFALL: f64 = 100.0;
/// How many levels of its log odds a requirement is valued at.
const LEVELS: usize = 10;
/// How far from certainty a probability is kept, so that its log odds are finite.
const EDGE: f64 = 1e-12;
/// Log odds this far above a requirement's least acceptable ones gain next to nothing.
const SPAN: f64 = 8.0;

pub struct Surrogate {
    /// By gene: the values tried, rising.
    values: Vec<Vec<f64>>,
    /// By gene: the cost of each value.
    costs: Vec<Vec<f64>>,
    /// The genes' groups. The resources are each requirement's log odds, and then the negated cost.
    groups: Vec<Group>,
    /// The resources at the centre, plus corrections.
    stock: Vec<f64>,
    centre: Candidate,
}

/// A configuration, and the resources that the surrogate expects there.
pub struct Proposal {
    pub values: Vec<f64>,
    expected: Vec<f64>,
    /// Whether it expects every target to be met.
    pub hopeful: bool,
}

fn log_odds(probability: f64) -> f64 {
    logit(probability.clamp(EDGE, 1.0 - EDGE))
}

fn resources(candidate: &Candidate) -> impl Iterator<Item = f64> {
    candidate.probabilities.iter().map(|&p| log_odds(p)).chain([-candidate.cost])
}

impl Surrogate {
    /// Varies each gene alone through `points` values, within a share `reach` of its range around the centre.
    pub fn measure(search: &mut Search, centre: &Candidate, reach: f64, points: usize) -> Self {
        let genes = &search.aim.genes;
        let values: Vec<_> =
            genes.iter().zip(&centre.values).map(|(gene, &at)| probes(gene, at, reach, points)).collect();
        let whole: Vec<_> = genes.iter().zip(&values).map(|(gene, values)| is_whole(gene, values)).collect();
        let mut batch = Points::new(genes.len());
        for (gene, values) in values.iter().enumerate() {
            for &value in values.iter().filter(|&&value| value != centre.values[gene]) {
                batch.push(&centre.values);
                batch.row_mut(batch.len() - 1)[gene] = value;
            }
        }
        let tried = search.evaluate(&batch);
        let mut tried = tried.iter();
        let stock: Vec<_> = resources(centre).collect();
        let (mut groups, mut costs) = (Vec::new(), Vec::new());
        for (gene, values) in values.iter().enumerate() {
            let at = |&value: &f64| if value == centre.values[gene] { Some(centre) } else { tried.next() };
            let curve: Vec<_> = values.iter().filter_map(at).collect();
            let supplies = curve.iter().flat_map(|&one| resources(one).zip(&stock).map(|(there, here)| there - here));
            groups.push(Group { losses: Vec::new(), supplies: supplies.collect(), whole: whole[gene] });
            costs.push(curve.iter().map(|one| one.cost).collect());
        }
        Self { values, costs, groups, stock, centre: centre.clone() }
    }

    /// The surrogate's best configuration for a goal, `margin` log odds above the targets, or regardless of them.
    pub fn propose(&mut self, search: &Search, goal: Goal, margin: Option<f64>) -> Proposal {
        let (problem, genes) = (search.problem, &search.aim.genes);
        let loss = search.loss(goal);
        self.groups.truncate(genes.len());
        for (at, gene) in genes.iter().enumerate() {
            let mut point = problem.whole(&self.centre.values);
            let price = |(&value, &cost): (&f64, &f64)| {
                point[gene.variable] = value;
                loss.of_point(&point, cost)
            };
            self.groups[at].losses = self.values[at].iter().zip(&self.costs[at]).map(price).collect();
        }

        // The other requirements' probabilities weigh each one's, and they will be at their targets at least.
        let targets = &search.aim.targets;
        let held: Vec<_> = self.centre.probabilities.iter().zip(targets).map(|(p, t)| p.max(*t).max(EDGE)).collect();
        let joint: f64 = held.iter().product();
        let floor =
            |&target: &f64| margin.filter(|_| target > 0.0).map_or(f64::MIN, |margin| log_odds(target) + margin);
        let floors: Vec<_> = targets.iter().map(floor).collect();
        for (at, &floor) in floors.iter().enumerate() {
            let demand = self.demand(at, floor, &|level| loss.of_probability(joint / held[at] * sigmoid(level)));
            self.groups.push(demand);
        }
        let spending = self.demand(targets.len(), (EDGE - search.aim.budget).max(f64::MIN), &|_| 0.0);
        self.groups.push(spending);

        let mixes = solve(&self.groups, &self.stock);
        let mut expected = self.stock.clone();
        for (group, mix) in self.groups.iter().zip(&mixes).take(genes.len()) {
            for (resource, expected) in expected.iter_mut().enumerate() {
                *expected += mean(mix, |option| group.supplies[option * self.stock.len() + resource]);
            }
        }
        let value = |(at, gene): (usize, &Gene)| gene.domain.snap(mean(&mixes[at], |option| self.values[at][option]));
        let hopeful = expected.iter().zip(&floors).all(|(expected, floor)| *expected > floor - 1e-6);
        Proposal { values: genes.iter().enumerate().map(value).collect(), expected, hopeful }
    }

    /// Shifts the model so that it is right at a proposal.
    pub fn correct(&mut self, proposal: &Proposal, found: &Candidate) {
        let errors = resources(found).zip(&proposal.expected).map(|(found, expected)| found - expected);
        self.stock.iter_mut().zip(errors).for_each(|(stock, error)| *stock += error);
    }

    /// The levels at which a resource may end up, each with its loss. The first is one that any configuration reaches.
    fn demand(&self, resource: usize, floor: f64, loss: &dyn Fn(f64) -> f64) -> Group {
        let (count, stock) = (self.stock.len(), self.stock[resource]);
        let extreme = |pick: fn(f64, f64) -> f64| {
            let own = |group: &Group| group.supplies[resource..].iter().step_by(count).copied().fold(0.0, pick);
            stock + self.groups[..self.values.len()].iter().map(own).sum::<f64>()
        };
        let (least, most) = (extreme(f64::min), extreme(f64::max));
        let from = floor.max(stock - SPAN / 2.0).clamp(least, most);
        let to = most.min(from.max(0.0) + SPAN);
        let mut levels = vec![least, floor.clamp(least, most)];
        if loss(from) != loss(to) {
            levels.extend(Domain::Continuous { min: from, max: to }.grid(LEVELS));
            levels.push(most);
        }
        levels.dedup();
        let mut supplies = vec![0.0; levels.len() * count];
        supplies[resource..].iter_mut().step_by(count).zip(&levels).for_each(|(supply, level)| *supply = -level);
        let losses = levels.iter().map(|&level| loss(level) + SHORTFALL * (floor - level).max(0.0)).collect();
        Group { losses, supplies, whole: false }
    }
}

/// A lone option is returned exactly, so that a variable left alone is not moved by rounding.
fn mean(mix: &Mix, of: impl Fn(usize) -> f64) -> f64 {
    let first = of(mix.first().map_or(0, |&(option, _)| option));
    first + mix.iter().map(|&(option, weight)| weight * (of(option) - first)).sum::<f64>()
}

/// The values to try: a grid, the centre, and the present value, where the cost has its corner.
fn probes(gene: &Gene, centre: f64, reach: f64, points: usize) -> Vec<f64> {
    let mut values = if reach >= 1.0 || !gene.ordered {
        gene.grid(points)
    } else {
        let side = (points / 2) as i32;
        let step = reach * gene.range() / f64::from(side);
        let step = if gene.domain.is_discrete() { step.ceil() } else { step };
        (-side..=side).map(|count| gene.domain.snap(centre + step * f64::from(count))).collect()
    };
    values.push(centre);
    values.extend(((gene.present - centre).abs() <= reach * gene.range()).then_some(gene.present));
    values.sort_by(f64::total_cmp);
    values.dedup();
    values
}

/// Whether the gene has no values between those tried.
fn is_whole(gene: &Gene, values: &[f64]) -> bool {
    gene.domain.is_discrete() && values.windows(2).all(|pair| pair[1] - pair[0] <= 1.0)
}
