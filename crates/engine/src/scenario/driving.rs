//! An autonomous car's mission: follow the road, notice a pedestrian, then brake or swerve.

use super::mission::{Blueprint, Bound, Mission, row};
use crate::numeric::sigmoid;
use crate::space::Preference::{High, Low};
use crate::space::{Domain, Variable};

const CRUISE: usize = 0;
const OBSTRUCTS: usize = 1;
const ENCOUNTER: usize = 2;
const BRAKE: usize = 3;
const SWERVE: usize = 4;
const OFF_LANE: usize = 5;
const NEAR_MISS: usize = 6;
const DONE: usize = 7;

pub static BLUEPRINT: Blueprint = Blueprint {
    name: "driving",
    title: "Autonomous driving",
    description: "A car must keep its lane and the pace of the traffic while a pedestrian steps toward the road.",
    variables,
    controllable: 1,
    bounds: &[
        Bound::new("clears the pedestrian", NEAR_MISS, [14, 11, 8]),
        Bound::new("keeps its lane", OFF_LANE, [14, 11, 8]),
        Bound::new("keeps traffic flowing", OBSTRUCTS, [22, 18, 15]),
    ],
    mission,
};

fn variables() -> Vec<(Variable, f64)> {
    let metres = || Domain::Continuous { min: 0.0, max: 10.0 };
    vec![
        row("car speed", Domain::Continuous { min: 5.0, max: 50.0 }, "km/h", Some(High), 44.0),
        row("lateral gap", metres(), "m", Some(Low), 5.0),
        row("gap ahead", metres(), "m", None, 6.0),
        row("pedestrian heading", Domain::Integer { min: -30.0, max: 30.0 }, "°", None, 10.0),
        row("weather", Domain::categorical(&["clear", "rain", "fog"]), "", None, 1.0),
        row("road shape", Domain::categorical(&["straight", "bend", "hairpin"]), "", None, 0.0),
    ]
}

fn mission(positions: &[f64]) -> Mission {
    let &[speed, aside, ahead, heading, weather, curve] = positions else {
        unreachable!("a point has one value per variable")
    };
    let (rain, fog) = (f64::from(weather == 0.5), f64::from(weather == 1.0));
    let momentum = speed * speed * (1.0 + 0.5 * rain);
    // A pedestrian who walks straight across is the likeliest to meet the car.
    let crossing = 4.0 * heading * (1.0 - heading);

    let obstructs = sigmoid(-0.2 - 4.6 * speed - 0.6 * curve - 0.4 * fog);
    let skids = sigmoid(-4.4 + momentum * (1.0 + 2.2 * curve) + 0.8 * curve + 1.2 * aside * aside);
    let in_the_way = sigmoid(0.4 + 1.2 * crossing - 2.8 * aside);
    let unseen = sigmoid(-3.4 + 1.5 * speed + 1.3 * fog + 0.5 * curve);
    let overruns = sigmoid(-1.0 + 3.6 * momentum - 2.6 * ahead);

    let mut mission = Mission::start();
    mission.leave(CRUISE, &[(OFF_LANE, skids), (OBSTRUCTS, obstructs)], ENCOUNTER);
    mission.leave(OBSTRUCTS, &[], ENCOUNTER);
    mission.leave(ENCOUNTER, &[(DONE, 1.0 - in_the_way), (NEAR_MISS, unseen)], BRAKE);
    mission.leave(BRAKE, &[(SWERVE, overruns)], DONE);
    mission.leave(SWERVE, &[(NEAR_MISS, 0.45), (OFF_LANE, 0.15 + 0.2 * curve)], DONE);
    mission
}
