//! The engine worker. Its helpers run the same binary.

use tunelab_worker::bridge::{Route, serve};
use tunelab_worker::queries;

#[global_allocator]
static ALLOCATOR: tunelab_meter::Counting = tunelab_meter::Counting;

#[wasm_split_helpers::wasm_split(later)]
fn later_routes() -> Vec<Route> {
    queries::later_routes()
}

fn main() {
    serve(queries::first_routes(), Some(|| Box::pin(later_routes())));
}
