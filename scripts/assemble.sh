#!/usr/bin/env bash
# Trunk's last step. Moves the app into a folder named after its content, so that a cached file of one build can never
# meet a file of another. The page, the service worker and the lessons stay beside it, where their addresses are fixed.
set -euo pipefail
checkout=$PWD site=$TRUNK_STAGING_DIR
cat style/*.css style/pages/*.css >"$site/style.css"
cp static/* data/*.csv data/*.json "$site"
cd "$site"
build=build-$(find . -type f | sort | xargs cat | cksum | cut -d' ' -f1)
mkdir "$build"
find . -mindepth 1 -maxdepth 1 ! -name "$build" ! -name index.html ! -name offline.js -exec mv {} "$build" \;
files=$(cd "$build" && find . -type f | sort | sed 's|^\./\(.*\)|"\1"|' | paste -s -d, -)
for file in index.html offline.js; do
  sed -e "s|BUILD/|$build/|g" -e "s|\"FILES\"|$files|" "$file" >filled
  mv filled "$file"
done
cp -R "$checkout/lessons" .
