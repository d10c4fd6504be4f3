PYTHON ?= python3
VENV ?= .venv
# One more than the cores, since some tests wait on a terminal.
JOBS ?= $(shell $(PYTHON) -c "import os; print(os.cpu_count() + 1)")
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

# Where Node goes if this machine has none.
export PATH := $(PATH):$(abspath $(VENV))/node/bin:$(abspath $(BIN))
# The tests already use every core.
test: export OPENBLAS_NUM_THREADS = 1

.PHONY: play web site test lint bench animation clean

play: $(VENV)/has-sapper
	@$(BIN)/sapper $(ARGS)

web: $(VENV)/has-sapper
	@$(BIN)/sapper web $(ARGS)

site: dist/site/index.html

test: $(VENV)/has-test dist/site/index.html $(VENV)/browser
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n $(JOBS) --dist worksteal $(ARGS)

lint: $(VENV)/has-test $(VENV)/has-lint node_modules/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/lint-imports
	$(BIN)/pylint src
	npx --no-install biome ci --error-on-warnings
	npx --no-install tsc --project jsconfig.json

bench: $(VENV)/has-test $(VENV)/has-bench dist/site/index.html $(VENV)/browser
	$(BIN)/python -m benchmarks $(ARGS)

animation: $(VENV)/has-test $(VENV)/has-bench
	$(BIN)/python scripts/animation.py

clean:
	rm -rf $(VENV) node_modules dist .coverage .hypothesis .*_cache

$(VENV)/has-sapper: pyproject.toml
	@echo "Installing Sapper into $(VENV)"
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/has-%: $(VENV)/has-sapper
	@echo "Installing the $* tools into $(VENV)"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@

$(VENV)/browser: $(VENV)/has-test
	@$(BIN)/python scripts/install_tool.py chromium
	@touch $@

node_modules/has-tools: package.json | $(VENV)/has-sapper
	@$(BIN)/python scripts/install_tool.py npm
	@echo "Installing Pyodide and the linters of the page into node_modules"
	@npm install --silent --no-audit --no-fund
	@touch $@

SITE_SOURCES = $(shell find site src -type f ! -name "*.pyc")
dist/site/index.html: node_modules/has-tools $(SITE_SOURCES)
	@$(BIN)/python site/build.py dist/site
