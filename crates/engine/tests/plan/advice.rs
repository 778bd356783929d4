//! The views around a plan.

use tunelab_engine::numeric::{logit, sigmoid};
use tunelab_engine::plan::{
    Goal, Planner, Problem, Settings, alternatives, impasse, policy, probability_map, trade_off,
};

use crate::{aiming, scenario, toy, truth};

#[test]
fn the_trade_off_spends_each_budget_on_the_stronger_variable_first() {
    let knowledge = toy(&[|x| sigmoid(4.0 * x[0] + x[1] - 3.0)]);
    let curve = trade_off(&Problem::new(&knowledge, &[0.0; 3], &Settings::default()).unwrap());
    assert!(curve.len() >= 12 && curve[0].cost == 0.0 && curve.last().unwrap().cost == 2.0);
    for plan in curve {
        let best = sigmoid(4.0 * plan.cost.min(1.0) + (plan.cost - 1.0).max(0.0) - 3.0);
        assert!((plan.probability() - best).abs() < 1e-3, "{plan:?}");
    }
}

#[test]
fn an_alternative_reaches_the_target_by_another_variable() {
    let knowledge = toy(&[|x| sigmoid(8.0 * x[0] + 7.5 * x[1] - 2.0)]);
    let problem = Problem::new(&knowledge, &[0.0; 3], &Settings::default()).unwrap();
    let plans = alternatives(&problem);
    assert_eq!(plans[0], Planner::Direct.plan(&problem));
    assert!(plans[0].point[1] == 0.0 && plans[1].point[0] == 0.0 && plans[1].valid, "{plans:?}");

    let no_other_way = toy(&[|x| sigmoid(8.0 * x[0] - 4.0)]);
    assert_eq!(alternatives(&Problem::new(&no_other_way, &[0.0; 3], &Settings::default()).unwrap()).len(), 1);
}

#[test]
fn an_impasse_names_its_requirement_and_the_nearest_opening() {
    // With a at its best, the second requirement holds up to a wind of 0.5.
    let knowledge = toy(&[|_| 0.9, |x| sigmoid(logit(0.8) + x[0] - 2.0 * x[2])]);
    let at = |wind| impasse(&Problem::new(&knowledge, &[0.0, 0.0, wind], &Settings::default()).unwrap());
    assert_eq!(at(0.45), None);
    let found = at(0.9).unwrap();
    assert!(found.requirement == 1 && (found.reachable - sigmoid(logit(0.8) - 0.8)).abs() < 1e-6, "{found:?}");
    let opening = found.opening.unwrap();
    assert!(opening.plan.valid && (0.47..=0.49).contains(&opening.state[2]), "{opening:?}");
    assert!(found.explanation.contains("lower wind from 0.9"), "{}", found.explanation);
}

#[test]
fn requirements_that_exclude_each_other_are_a_conflict() {
    let knowledge = toy(&[|x| x[0], |x| 1.0 - 0.9 * x[0]]);
    let found = impasse(&Problem::new(&knowledge, &[0.0; 3], &Settings::default()).unwrap()).unwrap();
    assert!(found.reachable > 0.99 && found.opening.is_none() && found.explanation.contains("expense"), "{found:?}");
}

#[test]
fn the_policy_tracks_the_edge_of_the_valid_region() {
    let knowledge = toy(&[|x| sigmoid(logit(0.8) + 5.0 * (x[0] - 1.25 * x[2] + 0.01))]);
    let steps = policy(&Problem::new(&knowledge, &[0.5, 0.0, 0.0], &aiming(Goal::Preferred)).unwrap(), 2, 11);
    assert_eq!(steps.len(), 11);
    for step in steps {
        let needed = 1.25 * step.value - 0.01;
        assert_eq!((step.violated, step.plan.valid), (needed > 0.5, needed <= 1.0));
        assert!((step.plan.point[0] - needed.clamp(0.0, 1.0)).abs() < 1e-3, "{step:?}");
    }
}

#[test]
fn the_map_holds_the_prediction_of_each_cell() {
    let (knowledge, mut point) = (truth("uav"), scenario("uav").start());
    let map = probability_map(&knowledge, &point, [1, 2], 5);
    assert_eq!((map.xs.len(), map.ys.len()), (5, 2));
    (point[1], point[2]) = (map.xs[3], map.ys[1]);
    let each = || knowledge.predictors.iter().map(|predictor| predictor.probability(&point));
    assert_eq!((map.probability[8], map.margin[8]), (each().product(), each().fold(1.0, f64::min) - 0.8));
}
