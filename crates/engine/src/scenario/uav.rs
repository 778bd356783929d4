//! A team of drones' mission: fly out, cross a zone of threats, survey a target and return.

use super::mission::{Blueprint, Bound, Mission, row};
use crate::numeric::sigmoid;
use crate::space::Preference::{High, Low};
use crate::space::{Domain, Variable};

const OUTBOUND: usize = 0;
const NEAR_MISS: usize = 1;
const OFF_COURSE: usize = 2;
const INGRESS: usize = 3;
const SURPRISED: usize = 4;
const SPOTTED: usize = 5;
const TRACKED: usize = 6;
const HIT: usize = 7;
const SURVEY: usize = 8;
const TARGET_MISSED: usize = 9;
const BLURRED: usize = 10;
const REPORT: usize = 11;
const LINK_LOST: usize = 12;
const RETURN: usize = 13;
const LATE: usize = 14;
const LOW_BATTERY: usize = 15;
const LAND: usize = 16;
const ROUGH_LANDING: usize = 17;
const DONE: usize = 18;

pub static BLUEPRINT: Blueprint = Blueprint {
    name: "uav",
    title: "UAV team",
    description: "A team of drones must cross a zone of threats, photograph a target and bring the pictures home.",
    variables,
    controllable: 3,
    bounds: &[
        Bound::new("keeps separation", NEAR_MISS, [14, 12, 10]),
        Bound::new("stays on course", OFF_COURSE, [18, 16, 14]),
        Bound::new("sees threats first", SURPRISED, [20, 17, 15]),
        Bound::new("stays unseen", SPOTTED, [42, 38, 34]),
        Bound::new("shakes off tracking", TRACKED, [18, 15, 13]),
        Bound::new("takes no hit", HIT, [7, 6, 5]),
        Bound::new("finds the target", TARGET_MISSED, [22, 19, 17]),
        Bound::new("takes sharp pictures", BLURRED, [18, 16, 14]),
        Bound::new("keeps its link", LINK_LOST, [17, 15, 13]),
        Bound::new("returns on time", LATE, [20, 17, 15]),
        Bound::new("keeps a reserve", LOW_BATTERY, [17, 15, 13]),
        Bound::new("lands safely", ROUGH_LANDING, [12, 10, 9]),
    ],
    mission,
};

fn variables() -> Vec<(Variable, f64)> {
    vec![
        row("formation", Domain::categorical(&["loose", "tight"]), "", Some(High), 1.0),
        row("flying speed", Domain::Continuous { min: 5.0, max: 50.0 }, "m/s", Some(High), 46.0),
        row("countermeasure", Domain::categorical(&["off", "on"]), "", Some(Low), 0.0),
        row("weather severity", Domain::Integer { min: 1.0, max: 4.0 }, "", Some(High), 2.0),
        row("time of day", Domain::Integer { min: 0.0, max: 23.0 }, "h", Some(High), 15.0),
        row("threat range", Domain::Continuous { min: 1000.0, max: 40_000.0 }, "m", Some(High), 18_000.0),
        row("threats", Domain::Integer { min: 1.0, max: 100.0 }, "", None, 45.0),
    ]
}

fn mission(positions: &[f64]) -> Mission {
    let &[tight, speed, jamming, weather, hour, range, threats] = positions else {
        unreachable!("a point has one value per variable")
    };
    let daylight = 4.0 * hour * (1.0 - hour);
    let (haste, crawl) = (speed * speed, 0.25 / (speed + 0.25));
    let exposure = (threats * (0.3 + 0.7 * range)).sqrt();

    let near_miss = sigmoid(-4.0 + tight * (0.9 + 1.0 * weather) + 1.5 * haste);
    let blown = sigmoid(-3.5 + weather * (0.6 + 2.2 * crawl) + 0.5 * jamming);
    let surprised = sigmoid(-3.0 + 1.5 * haste + 1.1 * threats + 0.4 * tight - 0.7 * daylight);
    let spotted = sigmoid(-2.9 + 2.0 * exposure + 1.3 * crawl + 0.6 * daylight - 0.5 * weather - 0.4 * tight);
    let tracked = sigmoid(-0.3 + 1.2 * range - 1.9 * jamming - 0.6 * speed);
    let hit = sigmoid(-1.2 + 0.8 * tight + 0.8 * threats - 0.6 * jamming);
    let missed = sigmoid(-2.4 + 1.5 * haste + 0.5 * tight + 0.6 * weather - 1.1 * daylight);
    let blurred = sigmoid(-3.2 + haste * (2.8 - 1.6 * daylight) + 0.8 * weather * weather);
    let link_lost = sigmoid(-3.2 + jamming * (1.2 - 0.8 * tight) + 0.9 * weather * weather);
    let late = sigmoid(-4.2 + 3.8 * crawl + 0.6 * weather + 0.5 * threats);
    let drained = sigmoid(-4.0 + 1.8 * haste + 1.6 * crawl + 0.7 * jamming - 0.3 * tight);
    let rough = sigmoid(-3.3 + 1.1 * weather * weather + 0.8 * haste - 0.8 * daylight);

    let mut mission = Mission::start();
    mission.leave(OUTBOUND, &[(NEAR_MISS, near_miss), (OFF_COURSE, blown)], INGRESS);
    mission.leave(NEAR_MISS, &[(OFF_COURSE, 0.2)], INGRESS);
    mission.leave(OFF_COURSE, &[], INGRESS);
    mission.leave(INGRESS, &[(SURPRISED, surprised), (SPOTTED, spotted)], SURVEY);
    mission.leave(SURPRISED, &[(SPOTTED, 0.7)], SURVEY);
    mission.leave(SPOTTED, &[(TRACKED, tracked)], SURVEY);
    mission.leave(TRACKED, &[(HIT, hit)], SURVEY);
    mission.leave(SURVEY, &[(TARGET_MISSED, missed), (BLURRED, blurred)], REPORT);
    mission.leave(TARGET_MISSED, &[], REPORT);
    mission.leave(BLURRED, &[], REPORT);
    mission.leave(REPORT, &[(LINK_LOST, link_lost)], RETURN);
    mission.leave(LINK_LOST, &[], RETURN);
    mission.leave(RETURN, &[(LATE, late), (LOW_BATTERY, drained)], LAND);
    mission.leave(LATE, &[(LOW_BATTERY, 0.2)], LAND);
    mission.leave(LOW_BATTERY, &[(ROUGH_LANDING, 0.15)], LAND);
    mission.leave(LAND, &[(ROUGH_LANDING, rough)], DONE);
    mission
}
