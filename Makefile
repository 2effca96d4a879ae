PYTHON ?= python3
BIN := .venv/bin
PIP := PYTHONWARNINGS=ignore $(BIN)/python -m pip install --quiet --constraint constraints.txt
DEMO := runs/demo-$(shell date +%Y%m%d-%H%M%S)
IS_RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
HAS_PIP := { $(BIN)/python -m pip --version || { $(BIN)/python -m ensurepip && $(BIN)/python -m pip --version; }; }
USABLE := { test -f .venv/pyvenv.cfg && $(BIN)/python $(IS_RECENT) && $(HAS_PIP); } > /dev/null 2>&1
LOG := .venv/pip.log
SEE_LOG := The details are in $(LOG).
, := ,
fail = { echo "Error: $(1)" >&2; exit 2; }

.PHONY: setup extras demo test test-slow lint types check bench strength docs always

setup: .venv/linked

# A .venv that is half made, or whose Python is gone or too old, is made anew.
.venv/made: always
	@if ! $(USABLE); then \
	  $(PYTHON) $(IS_RECENT) > /dev/null 2>&1 || $(call fail,kortspill needs Python 3.11 or later$(,) and $(PYTHON) is \
	    $$(command -v $(PYTHON) > /dev/null && $(PYTHON) --version 2>&1 || echo missing). Install one and name it: make PYTHON=python3.12); \
	  $(PYTHON) -m venv --clear .venv > /dev/null 2>&1 || $(call fail,$(PYTHON) -m venv .venv failed. Check that this \
	    folder can be written to$(,) and on Debian or Ubuntu install the package python3-venv.); \
	fi
	@test -e $@ || touch $@

.venv/installed: .venv/made pyproject.toml constraints.txt
	@echo "Installing the dependencies. This takes a few minutes the first time."
	@$(PIP) --only-binary :all: --editable '.[dev]' --config-settings editable_mode=strict > $(LOG) 2>&1 || \
	case "$$(cat $(LOG))" in \
	  *"No space left"*) $(call fail,The disk is full. Free some space$(,) or see docs/installation.md for a smaller torch.);; \
	  *Retrying*|*"Could not fetch"*) $(call fail,pip cannot reach its package index. Check the network. $(SEE_LOG));; \
	  *"No matching distribution"*|*ResolutionImpossible*|*"requires a different Python"*) \
	    $(call fail,A dependency has no wheel for $$($(BIN)/python --version) on $$(uname -sm). Remove .venv and try \
	    make PYTHON=python3.12$(,) on 64-bit Linux or a Mac with Apple silicon. $(SEE_LOG));; \
	  *) $(call fail,The dependencies could not be installed. $(SEE_LOG));; \
	esac
	@touch $@

# A strict editable install links each file, so it is redone when a file comes or goes.
.venv/files: .venv/installed always
	@find app agents common configs envs eval training -type f -not -path '*/__pycache__/*' | sort > $@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

.venv/linked: .venv/files .venv/installed
	@$(PIP) --no-deps --no-build-isolation --editable . --config-settings editable_mode=strict
	@touch $@

# What only the tests, the types and the benchmarks need stays out of the demo's way.
extras: .venv/extras

.venv/extras: .venv/installed | .venv/linked
	@$(PIP) --only-binary :all: matplotlib optuna pyarrow ray > $(LOG) 2>&1 || \
	  $(call fail,The extras could not be installed. $(SEE_LOG))
	@touch $@

demo: setup
	$(BIN)/kortspill train uno --players 2 --minutes 1 --out $(DEMO)
	for opponent in random greedy expert; do $(BIN)/kortspill match uno $(DEMO) $$opponent || exit; done
	$(BIN)/kortspill export $(DEMO) --out $(DEMO)/export

test: setup extras
	$(BIN)/pytest --numprocesses 2 -m 'not slow'

# Other languages, browsers, the tutorial, and work in several processes or on several hosts.
test-slow: setup extras
	$(BIN)/pytest --numprocesses 2 -m slow

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports

types: setup extras
	$(BIN)/mypy

check: lint types test

bench: setup extras
	@$(PIP) rlcard
	$(BIN)/python benchmarks/stepping.py
	$(BIN)/python benchmarks/start_up.py
	$(BIN)/python benchmarks/rummy_solver.py
	$(BIN)/python benchmarks/tournaments.py
	$(BIN)/python benchmarks/training_speed.py
	$(BIN)/python benchmarks/training_gradients.py
	$(BIN)/python benchmarks/training_time.py
	$(BIN)/python benchmarks/datasets.py
	$(BIN)/python benchmarks/server.py
	$(BIN)/python benchmarks/kits.py

strength: setup
	$(BIN)/python benchmarks/strength.py

docs: setup
	$(BIN)/python -m docs.generate
