PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test test-oldest lint benchmark pictures browser

run: .venv/run
	$(BIN)/langkah serve

test:
	$(MAKE) -j2 lint browser
	$(BIN)/pytest -q -n 2 --dist worksteal

# The same tests on the oldest versions that pyproject.toml allows. ipywidgets 7 needs JupyterLab 3.
test-oldest: .venv/test node_modules browser
	$(BIN)/uv venv -q --clear -p $(BIN)/python .venv/oldest
	sed -n '/^dependencies/,/^]/s/ *"\(.*\)>=\(.*\)",/\1==\2/p' pyproject.toml > .venv/oldest/floors.txt
	$(BIN)/uv pip install -q --compile-bytecode -p .venv/oldest -c .venv/oldest/floors.txt -e ".[test]" \
		"jupyterlab<4" "jupyterlab-widgets<2"
	.venv/oldest/bin/pytest -q -n 2 --dist worksteal

lint: .venv/test node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx biome check --error-on-warnings
	npx tsc

benchmark: .venv/benchmark browser
	$(BIN)/python -m benchmarks

pictures: .venv/test browser
	$(BIN)/python -m tools.pictures

.venv/run: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

.venv/test .venv/benchmark: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q uv
	$(BIN)/uv pip install -q --compile-bytecode -p .venv -e ".[$(@F)]"
	touch $@

node_modules: package.json
	command -v npm || (apt-get update -qq && apt-get install -y -qq npm)
	npm install --no-audit --no-fund
	touch $@

# The Chromium on PATH, or else the system's package, or else Playwright's own download.
browser: .venv/test node_modules
	command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| (apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core) \
		|| $(BIN)/playwright install chromium
