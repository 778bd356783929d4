//! Readies the engine while the page is idle. Browsers optimise wasm only once it has run for a while, and doing so
//! during the user's first analysis would take as long as the analysis.

use serde::{Deserialize, Serialize};
use tunelab_engine::bma::{self, Method, Summary};
use tunelab_engine::experiment::wide_world;
use tunelab_engine::job::Part;

use crate::bridge::{Job, Query, Refusal, hire};

/// Variables, rows and method: one task, many tasks, and chains.
const REHEARSALS: [(usize, usize, Method); 4] =
    [(9, 400, Method::Auto), (8, 8000, Method::Auto), (14, 600, Method::Exhaustive), (24, 800, Method::Mcmc)];

#[derive(Serialize, Deserialize)]
pub struct Prepare;

impl Query for Prepare {
    type Answer = ();
    const NAME: &str = "prepare";
    const AWAITED: bool = false;

    async fn answer(self, job: &Job) -> Result<(), Refusal> {
        hire();
        // The very types that the lab uses, so that it is the same code that runs.
        let (pool, unheard): (_, &dyn Fn(&Summary)) = (Part { pool: job, label: "", span: 0.0..1.0 }, &|_| ());
        for (variables, rows, method) in REHEARSALS {
            let (world, settings) = (wide_world(variables), bma::Settings { method, ..Default::default() });
            _ = bma::analyze(&world.space(), &world.simulate(rows, 0), 0, &settings, &pool, unheard).await;
        }
        Ok(())
    }
}
