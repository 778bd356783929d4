//! Explanations of every kind of model, against their definitions.

use tunelab_engine::explain::{Comparison, Method, Scale, Shap};
use tunelab_engine::job::{Inline, finish};
use tunelab_engine::knowledge::{Knowledge, Ranking, dependence, permutation, shap};
use tunelab_engine::learn::Kind;
use tunelab_engine::numeric::{argsort, sigmoid};
use tunelab_engine::predictor::Predictor;
use tunelab_engine::space::Points;

use crate::tables::{IDLE, UNIT, assert_close, draw, observe, space, train, trained, trained_as};

fn assert_adds_up(shap: &Shap, predictor: &dyn Predictor) {
    let sums = shap.values.rows().map(|values| shap.base + values.iter().sum::<f64>());
    let probabilities: Vec<f64> =
        sums.map(|sum| if shap.scale == Scale::LogOdds { sigmoid(sum) } else { sum }).collect();
    assert_close(&probabilities, &predictor.probabilities(&shap.points), 1e-5);
}

#[test]
fn shap_values_add_up_to_the_prediction() {
    for (kind, learnt) in trained() {
        let results = finish(shap(&Inline, learnt, 30));
        assert_eq!(results.len(), 2);
        for (requirement, shap) in results.iter().enumerate() {
            assert_eq!(shap.values.len(), 30, "{kind}");
            assert_adds_up(shap, &*learnt.models[requirement]);
            assert_adds_up(&learnt.waterfall(requirement, &[0.3, 1.2e6, 7.0, 1.0, 0.9]), &*learnt.models[requirement]);
        }
    }
}

#[test]
fn sampling_adds_up_and_lies_within_its_error_of_enumeration() {
    let learnt = trained_as(Kind::Neural);
    let explain =
        |budget| Shap::of_predictor(&*learnt.models[0], &learnt.observations, draw(&learnt.space, 20, 1), budget, 1);
    let (exact, sampled) = (explain(1 << 12), explain(500));
    assert_eq!(
        (exact.method, sampled.method),
        (Method::Enumeration { background: 128 }, Method::Sampling { draws: 100 })
    );
    assert_adds_up(&sampled, &*learnt.models[0]);
    let misses = exact.values.rows().flatten().zip(sampled.values.rows().flatten()).map(|(a, b)| (a - b).powi(2));
    let miss = (misses.sum::<f64>() / 100.0).sqrt();
    assert!((0.3..1.5).contains(&(miss / sampled.error())), "{miss} against {}", sampled.error());
}

#[test]
fn both_rankings_put_the_strongest_variable_first_and_an_idle_one_last() {
    for kind in [Kind::Forest, Kind::Boosting, Kind::Neural, Kind::Average] {
        let trained = trained_as(kind).knowledge();
        let given = Knowledge::new(trained.space.clone(), trained.observations.clone(), trained.predictors.clone());
        for (knowledge, ranking) in [
            (&trained, Ranking::Shap),
            (&trained, Ranking::Permutation),
            (&given, Ranking::Shap),
            (&given, Ranking::Permutation),
        ] {
            let order = argsort(knowledge.importance(ranking));
            assert_eq!((order[0], order[4]), (IDLE, 0), "{kind}, {ranking:?}");
        }
    }
}

#[test]
fn permutation_importance_is_not_fooled_by_overfitting() {
    let space = space(vec![UNIT; 7], 1);
    let learnt = train(&space, &observe(&space, &draw(&space, 400, 2), &[|_| 0.5]), Some(Kind::Forest));
    let memorised = Knowledge::new(space, learnt.observations.clone(), learnt.knowledge().predictors);
    assert!(memorised.importance(Ranking::Permutation).iter().all(|&importance| importance > 0.03));

    let held_out = &finish(permutation(&Inline, &learnt))[0];
    let means = |comparison| held_out.importance(comparison).iter().map(|own| own.mean).collect::<Vec<_>>();
    assert_close(&means(Comparison::Difference), &[0.0; 7], 0.03);
    assert_close(&means(Comparison::Quotient), &[1.0; 7], 0.04);
    assert_eq!(means(Comparison::Difference), learnt.knowledge().importance(Ranking::Permutation));
}

#[test]
fn dependence_is_the_mean_of_ice_curves_and_the_summary_their_product() {
    let learnt = trained_as(Kind::Boosting);
    let result = finish(dependence(&Inline, learnt, 2, usize::MAX));
    assert_eq!((result.grid.len(), result.summary.rows.len()), (10, 1200));
    for (step, &value) in result.grid.iter().enumerate() {
        let mut points: Points = learnt.observations.points();
        (0..points.len()).for_each(|row| points.row_mut(row)[2] = value);
        let [first, second] = [0, 1].map(|requirement| learnt.models[requirement].probabilities(&points));
        let product: Vec<f64> = first.iter().zip(&second).map(|(a, b)| a * b).collect();
        assert_close(&learnt.knowledge().summary_curve(points.row(7), 2, &[value]), &product[7..8], 1e-9);
        for (curves, want) in
            [(&result.requirements[0], first), (&result.requirements[1], second), (&result.summary, product)]
        {
            assert_close(&curves.rows.iter().map(|row| row[step].into()).collect::<Vec<_>>(), &want, 1e-6);
            assert_close(&[curves.mean[step]], &[want.iter().sum::<f64>() / 1200.0], 1e-9);
        }
    }
    assert_eq!(finish(dependence(&Inline, learnt, 0, 40)).requirements[1].rows.len(), 40);
}

#[test]
fn neighbours_are_nearest_by_shares_of_each_range() {
    let knowledge = trained_as(Kind::Logistic).knowledge();
    for state in draw(&knowledge.space, 5, 3).rows() {
        let square = |point: &[f64]| -> f64 {
            knowledge
                .space
                .variables
                .iter()
                .enumerate()
                .map(|(v, own)| own.domain.distance(point[v], state[v]).powi(2))
                .sum()
        };
        let order = argsort(&knowledge.observations.points().rows().map(square).collect::<Vec<_>>());
        assert_eq!(knowledge.neighbours(state, 10), order[..10]);
    }
}
