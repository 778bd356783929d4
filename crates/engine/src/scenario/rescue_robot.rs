//! The search and rescue robot of the TUNE paper (Table 1), with a truth made to teach.

use super::Simulator;
use crate::space::Preference::{High, Low};
use crate::space::Role::{Configuration, Environment};
use crate::space::{Domain, Requirement, Variable};

/// Speed, smoke and the obstacle matter much; power, quality and light so little that a few hundred observations leave
/// them in doubt; bandwidth and firmness not at all. As in the paper's Example 4, power costs about 70% more than speed.
pub fn simulator() -> Simulator {
    let range = |min, max| Domain::Continuous { min, max };
    let set = |name, domain, unit: &str, cost, prefer| Variable {
        unit: unit.into(),
        cost,
        prefer: Some(prefer),
        ..Variable::new(name, Configuration, domain)
    };
    let given = |name, domain, unit: &str| Variable { unit: unit.into(), ..Variable::new(name, Environment, domain) };
    // Each variable with its true effect and its starting value.
    let table: [(Variable, &[f64], f64); 9] = [
        (set("power", Domain::Integer { min: 0.0, max: 100.0 }, "%", 1.0, Low), &[1.4], 30.0),
        (set("cruise speed", range(0.0, 5.0), "m/s", 0.6, High), &[-5.0], 3.6),
        (set("bandwidth", range(10.0, 50.0), "Mbit/s", 0.4, Low), &[0.0], 29.0),
        (set("quality", Domain::categorical(&["low", "mid", "high"]), "", 0.3, Low), &[0.4, 0.9], 1.0),
        (given("illuminance", range(40.0, 120_000.0), "lux"), &[2.0], 2000.0),
        (given("smoke intensity", Domain::categorical(&["none", "thin", "thick"]), ""), &[-1.5, -3.7], 1.0),
        (given("obstacle size", range(0.0, 120.0), "ft³"), &[-2.6], 20.0),
        (given("obstacle distance", range(0.0, 10.0), "m"), &[3.6], 8.0),
        (given("firm obstacle", Domain::categorical(&["No", "Yes"]), ""), &[0.0], 1.0),
    ];
    Simulator {
        title: "Rescue robot".into(),
        requirement: Requirement { name: "safe".into(), target: 0.5 },
        baseline: 0.5,
        effects: table.iter().map(|row| row.1.to_vec()).collect(),
        correlations: vec![],
        start: table.iter().map(|row| row.2).collect(),
        variables: table.into_iter().map(|row| row.0).collect(),
    }
}
