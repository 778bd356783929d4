export PATH := $(CURDIR)/.tools/conda/bin:$(CURDIR)/.tools/cargo/bin:$(PATH)
# Trunk accepts only `true` or `false` here.
unexport NO_COLOR

TRUNK = --offline --release
PYTHON_FILES = $(shell find bench crates tests -name '*.py')
R_FILES = $(shell find bench crates tests -name '*.R')
PORT ?= 8080
# Through `env`, because some versions of make look a bare command up in the PATH that they started with.
RUN = env

.PHONY: serve dist test lint bench build-tools test-tools

serve: build-tools
	$(RUN) trunk serve $(TRUNK) --port $(PORT)

dist: build-tools
	$(RUN) trunk build $(TRUNK)

lint: test-tools
	$(RUN) cargo fmt --all --check
	$(RUN) cargo clippy --workspace --all-targets -- -D warnings
	$(RUN) cargo clippy -p tunelab -p tunelab-worker --target wasm32-unknown-unknown -- -D warnings
	npx biome ci --error-on-warnings
	npx tsc
	shellcheck .ci/run scripts/*.sh
	.tools/python/bin/ruff format --check --no-cache $(PYTHON_FILES)
	.tools/python/bin/ruff check --no-cache $(PYTHON_FILES)
	.tools/python/bin/mypy --strict --ignore-missing-imports --cache-dir target/mypy bench
	Rscript -e 'found <- lapply(commandArgs(TRUE), lintr::lint); print(found[lengths(found) > 0]); quit(status = any(lengths(found)))' $(R_FILES)

test: lint dist
	$(RUN) cargo test --workspace
	npx playwright test --project chromium

bench: test-tools dist
	$(RUN) cargo build --release -p tunelab-cli
	npx playwright test --project bench --workers 1
	$(RUN) cargo bench -p tunelab-engine --bench planning

build-tools:
	scripts/setup.sh build

test-tools:
	scripts/setup.sh test
