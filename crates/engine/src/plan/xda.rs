//! XDA and XDAv2: climb the summary curves of nearby observations, then descend toward the preferred ends.

use super::explanation::{capitalised, change, percent};
use super::gene::Gene;
use super::search::{Candidate, Search};
use super::{Action, Plan, Problem, Step, Stop, SummaryCurve, Trace};
use crate::knowledge::Ranking;
use crate::numeric::{argsort, argsort_descending};
use crate::space::Points;

const NEIGHBOURS: usize = 10;
/// How many of the climbs' candidates descend.
const KEPT: usize = 10;
/// The values on a summary curve, and so the steps of a descent: 2.5% of the range apart.
const GRID: usize = 41;
/// Heights within this share of a peak tie with it.
const TIE: f64 = 1e-9;

/// A candidate with the steps that led to it.
#[derive(Clone)]
struct Path {
    neighbour: usize,
    steps: Vec<(Action, Candidate)>,
}

impl Path {
    fn end(&self) -> &Candidate {
        &self.steps[self.steps.len() - 1].1
    }
}

struct Optimiser<'a> {
    search: Search<'a>,
    problem: &'a Problem<'a>,
    /// By gene.
    grids: Vec<Vec<f64>>,
    /// The heights of the summary curves, by neighbour and gene.
    curves: Vec<Vec<Vec<f64>>>,
}

/// XDAv2 with a ranking, XDA without.
pub fn plan(mut search: Search, ranking: Option<Ranking>) -> Plan {
    let problem = search.problem;
    let (knowledge, genes) = (problem.knowledge, &problem.genes);
    let rows = knowledge.neighbours(&problem.state, NEIGHBOURS);
    if rows.is_empty() {
        search.evaluate_one(&problem.configuration(&problem.state));
        return search.conclude(Stop::Converged, Trace::None);
    }
    let grids: Vec<_> = genes.iter().map(|gene| gene.grid(GRID)).collect();
    let curves = rows.iter().map(|&row| {
        let point = knowledge.observations.point(row);
        genes.iter().zip(&grids).map(|(gene, grid)| knowledge.summary_curve(&point, gene.variable, grid)).collect()
    });
    let mut optimiser = Optimiser { search, problem, curves: curves.collect(), grids };

    let climbs = optimiser.climb(&rows);
    let mut paths = best_candidates(&climbs);
    for path in paths.iter_mut().filter(|path| path.end().valid) {
        match ranking {
            Some(ranking) => optimiser.descend_by_importance(path, knowledge.importance(ranking)),
            None => optimiser.descend_by_slope(path),
        }
    }
    let winner = &paths[argsort(&paths.iter().map(|path| path.end().rank).collect::<Vec<_>>())[0]];
    let trace = if problem.settings.trace { optimiser.trace(&climbs, winner) } else { Trace::None };
    problem.report(&winner.end().values, optimiser.search.evaluations, Stop::Converged, trace)
}

/// The best distinct points that the climbs passed through, valid ones first.
fn best_candidates(climbs: &[Path]) -> Vec<Path> {
    let mut stops: Vec<_> = climbs.iter().flat_map(|path| (0..path.steps.len()).map(move |at| (path, at))).collect();
    stops.sort_by(|a, b| a.0.steps[a.1].1.rank.total_cmp(&b.0.steps[b.1].1.rank));
    stops.dedup_by(|a, b| a.0.steps[a.1].1.values == b.0.steps[b.1].1.values);
    let cut = |&(path, at): &(&Path, usize)| Path { neighbour: path.neighbour, steps: path.steps[..=at].into() };
    stops.iter().take(KEPT).map(cut).collect()
}

impl Optimiser<'_> {
    /// From each neighbour's configuration, moves one variable after another to its peak, the highest peak first.
    fn climb(&mut self, rows: &[usize]) -> Vec<Path> {
        let genes = &self.problem.genes;
        let (mut batch, mut actions) = (Points::new(genes.len()), Vec::new());
        for (neighbour, (&row, curves)) in rows.iter().zip(&self.curves).enumerate() {
            let mut values = self.problem.configuration(&self.problem.knowledge.observations.point(row));
            batch.push(&values);
            actions.push((neighbour, Action::Neighbour { row }));
            let peaks: Vec<_> = curves.iter().map(|heights| heights.iter().copied().fold(0.0, f64::max)).collect();
            for at in argsort_descending(&peaks) {
                let (gene, from) = (&genes[at], values[at]);
                let summits = self.grids[at].iter().zip(&curves[at]).filter(|(_, h)| **h >= peaks[at] * (1.0 - TIE));
                let reluctance = |value: &f64| (value - gene.wish).abs();
                let summit = summits.map(|(&value, _)| value).min_by(|a, b| reluctance(a).total_cmp(&reluctance(b)));
                values[at] = summit.unwrap_or(from);
                if values[at] != from {
                    batch.push(&values);
                    actions.push((neighbour, Action::Climb { variable: gene.variable, from }));
                }
            }
        }
        let mut paths: Vec<_> = (0..rows.len()).map(|neighbour| Path { neighbour, steps: Vec::new() }).collect();
        for ((neighbour, action), candidate) in actions.into_iter().zip(self.search.evaluate(&batch)) {
            paths[neighbour].steps.push((action, candidate));
        }
        paths
    }

    /// XDAv2: the least important variable is the cheapest to give up, so it goes first and as far as it can.
    fn descend_by_importance(&mut self, path: &mut Path, importance: &[f64]) {
        for at in argsort(&self.problem.genes.iter().map(|gene| importance[gene.variable]).collect::<Vec<_>>()) {
            let way = way_down(&self.problem.genes[at], &self.grids[at], path.end().values[at]);
            if !way.is_empty() {
                self.advance(path, at, &way);
            }
        }
    }

    /// XDA: always steps the variable whose summary curve falls least, until each is blocked or where it wishes to be.
    fn descend_by_slope(&mut self, path: &mut Path) {
        let genes = &self.problem.genes;
        let way = |at: usize| way_down(&genes[at], &self.grids[at], path.end().values[at]);
        let mut ways: Vec<_> = (0..genes.len()).map(|at| way(at).into_iter().peekable()).collect();
        loop {
            let falls = ways.iter_mut().enumerate().filter_map(|(at, way)| {
                let (grid, heights) = (&self.grids[at], &self.curves[path.neighbour][at]);
                let height = |value: f64| heights[grid.partition_point(|&other| other < value).min(grid.len() - 1)];
                way.peek().map(|&next| (height(path.end().values[at]) - height(next), at, next))
            });
            let Some((_, at, next)) = falls.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
            let steps = if self.advance(path, at, &[next]) { 1 } else { usize::MAX };
            ways[at].by_ref().take(steps).for_each(drop);
        }
    }

    /// Extends a path by a walk of one gene. False if a requirement stopped it.
    fn advance(&mut self, path: &mut Path, at: usize, values: &[f64]) -> bool {
        let (variable, mut from) = (self.problem.genes[at].variable, path.end().values[at]);
        let (reached, stopped_by) = self.search.walk(path.end(), at, values);
        // Successive steps of one variable read as one descent.
        if let Some(&(Action::Descend { variable: last, from: origin, .. }, _)) = path.steps.last()
            && last == variable
        {
            from = origin;
            path.steps.pop();
        }
        path.steps.push((Action::Descend { variable, from, stopped_by }, reached));
        stopped_by.is_none()
    }

    /// Every neighbour, the winner's last, and then the winner's moves.
    fn trace(&self, climbs: &[Path], winner: &Path) -> Trace {
        let others = climbs.iter().filter(|path| path.neighbour != winner.neighbour).map(|path| &path.steps[0]);
        let steps = others.chain(&winner.steps).map(|(action, candidate)| {
            let point = self.problem.whole(&candidate.values);
            let moved = match *action {
                Action::Neighbour { .. } => None,
                Action::Climb { variable, .. } | Action::Descend { variable, .. } => {
                    self.problem.genes.iter().position(|gene| gene.variable == variable)
                }
            };
            let curve = moved.map(|at| SummaryCurve {
                variable: self.problem.genes[at].variable,
                values: self.grids[at].clone(),
                heights: self.curves[winner.neighbour][at].clone(),
            });
            let (told, chance) = (self.caption(*action, &point), percent(candidate.probability()));
            let caption = format!("{told} The chance of success is {chance}.");
            let (probabilities, valid) = (candidate.probabilities.clone(), candidate.valid);
            Step { action: *action, point, probabilities, valid, curve, caption }
        });
        Trace::Steps(steps.collect())
    }

    fn caption(&self, action: Action, point: &[f64]) -> String {
        let space = self.problem.space();
        let moved = |variable: usize, from| capitalised(&change(&space.variables[variable], from, point[variable]));
        match action {
            Action::Neighbour { row } => format!("Try the configuration of observation {}.", row + 1),
            Action::Climb { variable, from } => format!("{}, the peak of its summary curve.", moved(variable, from)),
            Action::Descend { variable, from, stopped_by: None } => format!("{}, as preferred.", moved(variable, from)),
            Action::Descend { variable, from, stopped_by: Some(requirement) } => {
                let stay = || format!("Leave {} where it is", space.variables[variable].name);
                let step = if from == point[variable] { stay() } else { moved(variable, from) };
                format!("{step}: one more step would break \"{}\".", space.requirements[requirement].name)
            }
        }
    }
}

/// The values that lead from `from` to the gene's wish.
fn way_down(gene: &Gene, grid: &[f64], from: f64) -> Vec<f64> {
    let between = |value: &f64| from.min(gene.wish) < *value && *value < from.max(gene.wish);
    let mut way: Vec<_> = grid.iter().copied().filter(between).collect();
    if gene.wish < from {
        way.reverse();
    }
    way.extend((from != gene.wish).then_some(gene.wish));
    way
}
