#!/usr/bin/env bash
# Installs what is missing. `build` is enough to build the site; `test` adds the browser and the linters.
# Tools go into .tools, which the Makefile puts first on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=$PWD/.tools

has() { command -v "$1" >/dev/null; }

give_up() {
  echo "Cannot install $1 here. $2" >&2
  exit 1
}

# Installs Debian packages, or names the program that they would have given.
from_debian() {
  local program=$1 root=()
  shift
  has apt-get || give_up "$program" "Install it with this system's package manager."
  [ "$(id -u)" = 0 ] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" ||
    give_up "$program" "Install it by hand."
}

toolchain() {
  if has micromamba; then
    [ -x "$tools/conda/bin/trunk" ] || micromamba create -q -y -p "$tools/conda" -c conda-forge \
      rust=1.96 rust-std-wasm32-unknown-unknown=1.96 trunk=0.21.14 binaryen=121
  elif has rustup; then
    rustup target add wasm32-unknown-unknown
    rustup component add clippy rustfmt
    has trunk || cargo install trunk --version 0.21.14 --locked --root "$tools/cargo"
    has wasm-opt || cargo install wasm-opt --version 0.116.1 --locked --root "$tools/cargo"
  else
    give_up Rust "Install rustup or micromamba first."
  fi
  hash -r
  # The command line tool must match the library exactly. Light optimisation halves the time to build it.
  local version
  version=$(grep -A1 -x 'name = "wasm-bindgen"' Cargo.lock | cut -s -d'"' -f2 | tail -1)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    CARGO_PROFILE_RELEASE_OPT_LEVEL=1 cargo install wasm-bindgen-cli --version "$version" --locked \
      --no-default-features --bin wasm-bindgen --root "$tools/cargo"
  has wasm-split-cli || cargo install wasm_split_cli_support --version 0.2.4 --locked --debug --features build-binary \
    --root "$tools/cargo"
}

browser() {
  has npm || from_debian Node.js nodejs npm
  [ -n "${CHROMIUM:-}" ] || has chromium || from_debian "Chromium (or set CHROMIUM to its path)" chromium fonts-liberation
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}

linters() {
  has shellcheck || from_debian ShellCheck shellcheck
  Rscript -e 'library(lintr)' 2>/dev/null || from_debian "R with lintr" r-cran-lintr
  if [ ! -x "$tools/python/bin/mypy" ]; then
    python3 -c 'import ensurepip' 2>/dev/null || from_debian "Python with venv" python3-venv
    python3 -m venv "$tools/python"
    "$tools/python/bin/pip" install -q ruff==0.17.8 mypy==2.5.0
  fi
}

toolchain
if [ "$1" = test ]; then
  browser
  linters
fi
