//! What the experiments' tasks share. They all have one signature, so the pool's code is in the download once.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Design;
use super::samples::Sample;
use crate::job::Pool;
use crate::knowledge::{Learnt, learn};
use crate::learn::{Kind, Training};
use crate::random::stream;
use crate::scenario::{CaseStudy, Scenario};

/// The clock and the memory gauge that the engine lacks.
pub trait Probe {
    /// Since any fixed moment.
    fn seconds() -> f64;

    /// The most bytes that `work` holds at once.
    fn peak(work: &mut dyn FnMut()) -> usize;
}

/// The seconds and the peak bytes of some work.
pub fn gauge<P: Probe>(work: &mut dyn FnMut()) -> [f64; 2] {
    let began = P::seconds();
    let bytes = P::peak(work);
    [P::seconds() - began, bytes as f64]
}

#[derive(Serialize, Deserialize)]
pub struct Bench {
    pub design: Design,
    /// For the experiments on a case study.
    pub trained: Option<Trained>,
}

#[derive(Serialize, Deserialize)]
pub struct Trained {
    pub study: CaseStudy,
    pub learnt: Arc<Learnt>,
    /// By ranking, once computed.
    pub importances: Vec<Vec<f64>>,
}

/// Gives the samples of one part of one repetition.
pub type Task = fn(&Bench, [usize; 2]) -> Vec<Sample>;

impl Bench {
    pub fn new(design: &Design, trained: Option<Trained>) -> Arc<Self> {
        Arc::new(Self { design: design.clone(), trained })
    }

    pub fn trained(&self) -> &Trained {
        self.trained.as_ref().expect("an experiment on a case study trains first")
    }

    pub async fn gather(
        self: Arc<Self>,
        pool: &impl Pool,
        repetitions: usize,
        parts: usize,
        task: Task,
    ) -> Vec<Sample> {
        let tasks = (0..repetitions * parts).map(|index| [index / parts, index % parts]).collect();
        pool.map(&self, tasks, task).await.into_iter().flatten().collect()
    }
}

impl Trained {
    pub async fn new(design: &Design, study: CaseStudy, kind: Kind, pool: &impl Pool) -> Self {
        let scenario = Scenario::Study(study);
        let observations = Arc::new(scenario.simulate(Self::rows(design), design.seed));
        let training = Training { kind: Some(kind), seed: design.seed, ..Training::default() };
        let learnt = learn(pool, &scenario.space(), &observations, training, &[]).await;
        Self { study, learnt: Arc::new(learnt.expect("a case study is within the limits")), importances: vec![] }
    }

    pub fn rows(design: &Design) -> usize {
        design.sized([300, 3000, 3000])
    }
}

/// Random states that truly miss a target. More only add to the end.
pub fn violations(scenario: &Scenario, count: usize, seed: u64) -> Vec<Vec<f64>> {
    let (space, truth, mut random) = (scenario.space(), scenario.truth(), stream(seed, "violations", 0));
    let misses = |state: &Vec<f64>| {
        space.requirements.iter().zip(&truth).any(|(requirement, truth)| truth.probability(state) < requirement.target)
    };
    std::iter::repeat_with(|| space.sample(&mut random)).filter(misses).take(count).collect()
}
