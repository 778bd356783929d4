//! What must hold on any table.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tunelab_engine::bma::{Evidence, Method, ModelPrior, Note, Settings, fit};
use tunelab_engine::predictor::Predictor;
use tunelab_engine::space::Points;

use crate::table::Table;
use crate::{analyze, assert_close, attempt, inclusion};

type Column = (String, Vec<String>, Vec<f64>);

fn column(rows: usize, numbers: BoxedStrategy<f64>) -> impl Strategy<Value = Column> {
    let category = move |count: usize| {
        let levels = vec((0..count).prop_map(|level| level as f64), rows);
        levels.prop_map(move |values| (String::new(), vec!["level".into(); count], values))
    };
    prop_oneof![2 => vec(numbers, rows).prop_map(|values| (String::new(), vec![], values)), 1 => (1..5_usize).prop_flat_map(category)]
}

fn columns(
    rows: std::ops::Range<usize>,
    numbers: BoxedStrategy<f64>,
) -> impl Strategy<Value = (Vec<Column>, Vec<bool>)> {
    (rows, select(vec![0.5, 0.5, 0.8, 0.97])).prop_flat_map(move |(rows, rate)| {
        (vec(column(rows, numbers.clone()), 0..7), vec(proptest::bool::weighted(rate), rows))
    })
}

fn wild_numbers() -> BoxedStrategy<f64> {
    let extremes = select(vec![0.0, 1.0, -1.0, 1e-320, 1e-200, 1e9, 1e300, f64::MAX, f64::MIN]);
    prop_oneof![20 => -3.0..3.0, 10 => select(vec![0.0, 1.0]), 1 => extremes].boxed()
}

fn damaged_settings() -> impl Strategy<Value = Settings> {
    let number = || select(vec![0.0, 0.3, 1.0, 20.0, -1.0, 1e-300, 1e300, f64::INFINITY, f64::NAN]);
    let prior = prop_oneof![
        Just(ModelPrior::Uniform),
        number().prop_map(|probability| ModelPrior::Bernoulli { probability }),
        (number(), number()).prop_map(|(alpha, beta)| ModelPrior::BetaBinomial { alpha, beta }),
    ];
    let evidence =
        prop_oneof![Just(Evidence::Bic), Just(Evidence::Aic), number().prop_map(|g| Evidence::GPrior { g: Some(g) })];
    let method = select(vec![Method::Auto, Method::Auto, Method::Exhaustive, Method::Mcmc]);
    (method, prior, evidence, proptest::option::of(number()), vec(number(), 0..4)).prop_map(
        |(method, prior, evidence, occam_window, own)| {
            let variable_priors =
                own.into_iter().enumerate().map(|(index, prior)| (index.to_string(), prior)).collect();
            Settings { method, prior, variable_priors, evidence, occam_window, seed: 1 }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_result_is_finite_and_adds_up((mut columns, outcomes) in columns(0..30, wild_numbers()), settings in damaged_settings()) {
        columns.iter_mut().enumerate().for_each(|(index, column)| column.0 = index.to_string());
        let table = Table::new(columns, outcomes);
        let analysis = attempt(&table, &settings).unwrap();
        let all: Vec<usize> = (0..table.space.variables.len()).collect();
        let regression = fit(&table.space, &table.observations, 0, &all).unwrap();
        let printed = format!("{analysis:?} {regression:?}");
        prop_assert!(!printed.contains("NaN") && !printed.contains("inf"), "{printed}");

        let summary = &analysis.summary;
        let totals = summary.sizes.iter().fold([0.0; 2], |sums, size| [sums[0] + size.prior, sums[1] + size.posterior]);
        assert_close(&totals, &[1.0; 2], 1e-9);
        prop_assert!(summary.models.iter().map(|model| model.probability).sum::<f64>() < 1.0 + 1e-9);
        prop_assert!(inclusion(summary).iter().all(|share| (0.0..=1.0).contains(share)));
        for point in table.observations.points().rows() {
            let (probability, interval) = (analysis.averaged.probability(point), analysis.averaged.interval(point).unwrap());
            prop_assert!([0.0, interval.lower, probability, interval.upper, 1.0].is_sorted());
        }
    }

    #[test]
    fn order_units_and_reference_levels_change_nothing(
        (columns, outcomes) in columns(6..60, (-3.0..3.0).boxed()),
        scale in select(vec![-1e-150, 1e-9, 3.6, 1e150]),
    ) {
        let table = Table::new(columns.clone(), outcomes.clone());
        let restated = columns.into_iter().rev().map(|(name, levels, values)| {
            let restate = |value: f64| if levels.is_empty() { (value + 1000.0) * scale } else { (value + 1.0) % levels.len() as f64 };
            let values = values.into_iter().rev().map(restate).collect();
            (name, levels, values)
        });
        let restated = Table::new(restated.collect(), outcomes.into_iter().rev().collect());
        let (first, second) = (analyze(&table), analyze(&restated));
        // Of two columns that repeat each other, the earlier stays.
        prop_assume!(!first.summary.notes.iter().any(|note| matches!(note, Note::Repeats { .. })));
        let reversed = |mut values: Vec<f64>| {
            values.reverse();
            values
        };
        assert_close(&inclusion(&first.summary), &reversed(inclusion(&second.summary)), 1e-5);
        let predictions = second.averaged.probabilities(&restated.observations.points());
        assert_close(&first.averaged.probabilities(&table.observations.points()), &reversed(predictions), 5e-5);
    }

    #[test]
    fn a_specialised_predictor_is_the_same_function((columns, outcomes) in columns(2..60, (-3.0..3.0).boxed())) {
        let table = Table::new(columns, outcomes);
        let (analysis, state, other) = (analyze(&table), table.observations.point(0), table.observations.point(1));
        let free: Vec<usize> = (0..state.len()).rev().step_by(2).collect();
        let part: Vec<f64> = free.iter().map(|&variable| other[variable]).collect();
        let whole: Vec<f64> = (0..state.len()).map(|at| if free.contains(&at) { other[at] } else { state[at] }).collect();
        for predictor in [analysis.averaged, analysis.best] {
            let (special, interval, mut cautious) = (predictor.specialise(&state, &free), predictor.interval(&whole).unwrap(), [0.0]);
            special.predict_cautious(&Points::single(&part), 1.0, &mut cautious);
            let found = [special.probability(&part), cautious[0], special.interval(&part).unwrap().upper];
            assert_close(&found, &[predictor.probability(&whole), interval.lower, interval.upper], 1e-9);
        }
    }
}
