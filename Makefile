PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run demo test lint

# Options go in ARGS: make run ARGS=--lan
run: .venv/installed
	$(BIN)/rollbook serve $(ARGS)

demo: .venv/installed
	$(BIN)/rollbook demo $(ARGS)

# Three processes keep two cores busy, since browser tests spend much of their time waiting.
test: .venv/installed-dev
	$(BIN)/python -m pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Rollbook needs Python 3.11 or later: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Rollbook into .venv (a minute or two the first time)"
	$(INSTALL) .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Rollbook and its test tools into .venv"
	$(INSTALL) '.[dev,dask]'
	@touch $@ .venv/installed
