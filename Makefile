PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: play test lint bench screenshot clean

play: $(VENV)/has-sapper
	@$(BIN)/sapper $(ARGS)

test: $(VENV)/has-test
	$(BIN)/pytest -q -n auto --cov $(ARGS)

lint: $(VENV)/has-test $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/lint-imports
	$(BIN)/pylint src

bench: $(VENV)/has-test $(VENV)/has-bench
	$(BIN)/python -m benchmarks $(ARGS)

screenshot: $(VENV)/has-test $(VENV)/has-bench
	$(BIN)/python scripts/screenshot.py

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
