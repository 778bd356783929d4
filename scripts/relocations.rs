//! The build script of every wasm binary. Splitting one needs its relocations.

fn main() {
    println!("cargo::rerun-if-env-changed=TARGET");
    if std::env::var("TARGET").is_ok_and(|target| target.starts_with("wasm")) {
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
    }
}
