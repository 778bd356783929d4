#!/usr/bin/env bash
# Trunk's last step. Moves everything but the page into a folder named after its content, so that a cached file of one
# build can never meet a file of another.
set -euo pipefail
site=$TRUNK_STAGING_DIR
cat style/*.css style/pages/*.css >"$site/style.css"
cp static/* data/*.csv data/*.json "$site"
cd "$site"
build=build-$(find . -type f | sort | xargs cat | cksum | cut -d' ' -f1)
mkdir "$build"
find . -mindepth 1 -maxdepth 1 ! -name "$build" ! -name index.html -exec mv {} "$build" \;
sed "s/BUILD\//$build\//g" index.html >page && mv page index.html
