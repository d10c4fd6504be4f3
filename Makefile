PYTHON ?= python3
VENV ?= .venv
# One more than the cores, since some tests wait on a terminal.
JOBS ?= $(shell $(PYTHON) -c "import os; print(os.cpu_count() + 1)")
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

# Where Node goes if this machine has none.
export PATH := $(PATH):$(abspath $(VENV))/node/bin

.PHONY: play web site test lint bench animation clean

play: $(VENV)/has-sapper
	@$(BIN)/sapper $(ARGS)

web: $(VENV)/has-sapper
	@$(BIN)/sapper web $(ARGS)

site: dist/site/index.html

test: $(VENV)/has-test dist/site/index.html has-browser
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n $(JOBS) --dist worksteal $(ARGS)

lint: $(VENV)/has-test $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/lint-imports
	$(BIN)/pylint src

bench: $(VENV)/has-test $(VENV)/has-bench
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

# Without Node or a way to get it, the tests that need it are skipped. In CI they fail.
node_modules/has-tools: package.json | $(VENV)/has-sapper
	@echo "Installing Pyodide into node_modules"
	@command -v npm >/dev/null || ! command -v micromamba >/dev/null || \
		micromamba create --yes --quiet --prefix $(abspath $(VENV))/node --channel conda-forge nodejs=22
	@if command -v npm >/dev/null; then npm install --silent --no-audit --no-fund && touch $@; \
		else echo "Install Node to run the tests under Pyodide too"; fi
