#!/usr/bin/env bash
# Builds the three wasm binaries into Trunk's staging folder, each in a folder of its own. Trunk cannot split a binary,
# and splitting keeps all that the first screen does not need out of the first download.
set -euo pipefail
profile=$([ "$TRUNK_PROFILE" = release ] && echo web || echo debug)
cargo build -p tunelab -p tunelab-worker --target wasm32-unknown-unknown --profile "${profile/debug/dev}"

# Arguments: the binary, and wasm-opt's level for it.
package() {
  local out=$TRUNK_STAGING_DIR/$1 wasm
  wasm-split-cli --out-name "$1" "target/wasm32-unknown-unknown/$profile/$1.wasm" "$out"
  wasm-bindgen --target web --no-typescript --no-demangle --keep-lld-exports --out-dir "$out" "$out/$1.wasm"
  rm "$out/$1.wasm"
  [ "$profile" = web ] || return 0
  for wasm in "$out"/*.wasm; do
    # Functions with like names are alike, and compress better side by side.
    wasm-opt "$2" --reorder-functions-by-name --strip-producers --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int \
      --enable-reference-types --enable-multivalue "$wasm" -o "$wasm"
  done
}

package app -Oz
package engine -O2
package importer -O2
