PYTHON ?= python3
BIN := .venv/bin
PIP := PYTHONWARNINGS=ignore $(BIN)/python -m pip install --quiet --constraint constraints.txt
DEMO := runs/demo-$(shell date +%Y%m%d-%H%M%S)

.PHONY: setup demo test lint types check bench strength docs always

setup: .venv/linked

.venv/installed: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@echo "Installing the dependencies. This takes a few minutes the first time."
	@$(PIP) --editable '.[dev]' --config-settings editable_mode=strict
	@touch $@

# A strict editable install links each file, so it is redone when a file comes or goes.
.venv/files: .venv/installed always
	@find app agents common configs envs eval training -type f -not -path '*/__pycache__/*' | sort > $@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

.venv/linked: .venv/files .venv/installed
	@$(PIP) --no-deps --no-build-isolation --editable . --config-settings editable_mode=strict
	@touch $@

demo: setup
	$(BIN)/kortspill train uno --players 2 --minutes 1 --out $(DEMO)
	for opponent in random greedy expert; do $(BIN)/kortspill match uno $(DEMO) $$opponent || exit; done
	$(BIN)/kortspill export $(DEMO) --out $(DEMO)/export

test: setup
	$(BIN)/pytest --numprocesses 2

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports

types: setup
	$(BIN)/mypy

check: lint types test

bench: setup
	@$(PIP) rlcard
	$(BIN)/python benchmarks/stepping.py
	$(BIN)/python benchmarks/start_up.py
	$(BIN)/python benchmarks/rummy_solver.py
	$(BIN)/python benchmarks/tournaments.py
	$(BIN)/python benchmarks/training_speed.py
	$(BIN)/python benchmarks/training_time.py
	$(BIN)/python benchmarks/server.py

strength: setup
	$(BIN)/python benchmarks/strength.py

docs: setup
	$(BIN)/python docs/generate.py
