//! A mission as a Markov chain, and the table that describes a case study around it.

use crate::space::{Domain, Preference, Role, Variable};

/// How many missions one observation flies or drives to check a requirement.
const MISSIONS: u8 = 100;
const MOST_STATES: usize = 20;

/// One system of the XDAv2 thesis.
pub struct Blueprint {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    /// The variables with their opening values. The first `controllable` are configuration, twice as many if doubled.
    pub variables: fn() -> Vec<(Variable, f64)>,
    pub controllable: usize,
    pub bounds: &'static [Bound],
    /// Builds the chain from each variable's position in its domain.
    pub mission: fn(&[f64]) -> Mission,
}

/// A requirement: at most so many of a hundred missions may pass through a state.
pub struct Bound {
    pub name: &'static str,
    pub state: usize,
    /// By strictness.
    pub tolerated: [u8; 3],
}

impl Bound {
    pub const fn new(name: &'static str, state: usize, tolerated: [u8; 3]) -> Self {
        Self { name, state, tolerated }
    }
}

/// A row of a blueprint's table. Its role is settled by the set-up.
pub fn row(name: &str, domain: Domain, unit: &str, prefer: Option<Preference>, start: f64) -> (Variable, f64) {
    (Variable { unit: unit.into(), prefer, ..Variable::new(name, Role::Environment, domain) }, start)
}

/// The chance of ever reaching each state of an absorbing chain that starts in state 0.
///
/// A state leads only to itself or to states that are left later, so one forward pass solves the chain.
pub struct Mission([f64; MOST_STATES]);

impl Mission {
    pub fn start() -> Self {
        let mut reach = [0.0; MOST_STATES];
        reach[0] = 1.0;
        Self(reach)
    }

    /// Gives a state its transitions. Each branch takes its chance of what the earlier ones leave; the rest go on to
    /// `otherwise`.
    pub fn leave(&mut self, state: usize, branches: &[(usize, f64)], otherwise: usize) {
        let shares = || {
            branches.iter().copied().chain([(otherwise, 1.0)]).scan(1.0, |left, (to, chance)| {
                let share = *left * chance;
                *left -= share;
                Some((to, share))
            })
        };
        let exits = || shares().filter(|&(to, _)| to != state);
        let visits = self.0[state] / exits().map(|(_, share)| share).sum::<f64>();
        exits().for_each(|(to, share)| self.0[to] += visits * share);
    }

    /// The chance that at most `tolerated` of a hundred missions reach a state: a binomial distribution's lower tail.
    pub fn within(&self, state: usize, tolerated: u8) -> f64 {
        let chance = self.0[state].min(0.999);
        let odds = chance / (1.0 - chance);
        let mut term = libm::pow(1.0 - chance, MISSIONS.into());
        let mut tail = term;
        for count in 0..tolerated {
            term *= odds * f64::from(MISSIONS - count) / f64::from(count + 1);
            tail += term;
        }
        tail.min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, DiscreteCDF};

    use super::*;

    #[test]
    fn a_retry_shares_its_chance_among_the_exits() {
        // Per visit: retry 0.5, fail 0.1, go on 0.4. Then a quarter of those that go on fail too.
        let mut mission = Mission::start();
        mission.leave(0, &[(0, 0.5), (2, 0.2)], 1);
        mission.leave(1, &[(2, 0.25)], 3);
        assert!((mission.0[2] - 0.4).abs() < 1e-12 && (mission.0[3] - 0.6).abs() < 1e-12);
    }

    #[test]
    fn a_bound_holds_with_the_binomial_probability() {
        for (chance, tolerated) in [(0.01, 0), (0.1, 12), (0.4, 35), (0.9, 20)] {
            let mut mission = Mission::start();
            mission.leave(0, &[(1, chance)], 2);
            let expected = Binomial::new(chance, 100).unwrap().cdf(tolerated.into());
            assert!((mission.within(1, tolerated) - expected).abs() < 1e-10);
        }
    }
}
