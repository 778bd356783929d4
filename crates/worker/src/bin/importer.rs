//! The import worker, which is downloaded only when a file is opened.

fn main() {
    tunelab_worker::bridge::serve(tunelab_worker::files::routes(), None);
}
