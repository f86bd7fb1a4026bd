# Each target does its own set-up, in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test soak lint docs sql bench

demo: .venv/.run
	@$(BIN)/tracker demo
	@echo "(To have the tracker command in this terminal: . $(BIN)/activate)"

test: .venv/.test
	$(BIN)/pytest -q -rs -n auto

soak: .venv/.test
	! [ -x ../shared/check-damage ] || TRACKER=$(BIN)/tracker ../shared/check-damage --flips 500
	KILLS=1000 $(BIN)/pytest -q -n auto tests/storage/test_kills.py
	$(BIN)/pytest -q -n auto -m hypothesis --hypothesis-profile long
	SESSIONS=200 $(BIN)/pytest -q -n auto tests/test_conformance.py

lint: .venv/.lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/alembic check
	npm run --silent lint

docs: .venv/.test
	$(BIN)/python -m docs.refresh

sql: .venv/.lint
	$(BIN)/python tools/compile_sql.py

bench: .venv/.bench
	$(BIN)/python benchmarks/compare.py $(ARGS)

node_modules: package.json
	npm install --silent --no-package-lock
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tracker needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q tracker
	@touch $@

.venv/.test .venv/.lint .venv/.bench: .venv/.%: .venv/.run
	$(BIN)/python -m pip install --quiet --editable '.[$*]' --editable examples/tracker-srd5
	@touch $@
