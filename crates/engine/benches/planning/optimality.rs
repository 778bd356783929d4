//! The direct planner against brute force on the same predictors.

use tunelab_engine::learn::Kind;
use tunelab_engine::plan::{Goal, Planner};

use crate::brute_force::Grid;
use crate::{learnt, plan, verdict, violations};

pub fn on_averaged_models(seed: u64) {
    println!("\nDirect on bma: cases within 1% of brute force (target 99%)");
    let (mut close, mut all) = (0, 0);
    for (name, data_sets, cases) in
        [("rescue-robot", 4, 50), ("robot", 1, 50), ("uav", 1, 50), ("driving-doubled", 1, 50)]
    {
        let mut counts = [0; 3];
        for seed in seed..seed + data_sets {
            let knowledge = learnt(name, Kind::Bma, seed);
            for state in violations(&knowledge, cases, seed) {
                let grid = Grid::new(&knowledge, &state);
                for ((goal, (missed, loss)), count) in Goal::ALL.into_iter().zip(grid.optima()).zip(&mut counts) {
                    let plan = plan(Planner::Direct, goal, &knowledge, &state);
                    let standing = grid.standing(goal, &plan.point, &plan.probabilities);
                    *count += usize::from(standing <= (missed, loss + 0.01 * loss.abs()));
                }
            }
        }
        let ([balanced, preferred, safest], cases) = (counts, cases * data_sets as usize);
        println!("  {name:16} balanced {balanced}, preferred {preferred}, safest {safest} of {cases}");
        (close, all) = (close + balanced + preferred + safest, all + 3 * cases);
    }
    println!("  {:.1}%: {}", 100.0 * close as f64 / all as f64, verdict(100 * close >= 99 * all));
}

pub fn on_classifiers(seed: u64) {
    println!("\nDirect on classifiers: valid plans among the solvable cases (target 95%)");
    for kind in [Kind::Logistic, Kind::Tree, Kind::Forest, Kind::Boosting, Kind::Neural, Kind::Average] {
        let (mut found, mut solvable) = (0, 0);
        for name in ["robot-strict", "driving-doubled-strict"] {
            let knowledge = learnt(name, kind, seed);
            for state in violations(&knowledge, 100, seed) {
                let valid = plan(Planner::Direct, Goal::Balanced, &knowledge, &state).valid;
                found += usize::from(valid);
                solvable += usize::from(valid || Grid::new(&knowledge, &state).has_valid_point());
            }
        }
        println!("  {kind:16} {found} of {solvable}: {}", verdict(100 * found >= 95 * solvable));
    }
}
