//! The engine worker. Its helpers run the same binary.

fn main() {
    tunelab_worker::bridge::serve(tunelab_worker::queries::routes());
}
