PYTHON ?= python3
VENV ?= .venv
# One more than the cores, since some tests wait on a terminal.
JOBS ?= $(shell $(PYTHON) -c "import os; print(os.cpu_count() + 1)")
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: play test lint bench animation clean

play: $(VENV)/has-sapper
	@$(BIN)/sapper $(ARGS)

test: $(VENV)/has-test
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
	rm -rf $(VENV) dist .coverage .hypothesis .*_cache

$(VENV)/has-sapper: pyproject.toml
	@echo "Installing Sapper into $(VENV)"
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/has-%: $(VENV)/has-sapper
	@echo "Installing the $* tools into $(VENV)"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
