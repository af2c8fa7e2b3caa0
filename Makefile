PYTHON ?= python3
BIN := .venv/bin
# requirements.lock pins every package of every extra; each target installs the part that it needs.
# Unlike pip, uv leaves compiling to the first command, or to every command where Python may not keep bytecode.
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint requirements.lock

.PHONY: setup setup-all demo test test-all test-duckdb test-spark lint bench lock

setup: .venv/.installed

.venv/.installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv
	$(INSTALL) --editable '.[fetch,photos,push]' --group dev
	$(BIN)/python -m compileall -q onelisting python_udfs
	touch $@

setup-all: setup
	$(INSTALL) --editable '.[fetch,photos,meaning,push,spark]'

demo: setup
	$(BIN)/onelisting demo

# The readers, the functions, dbt's unit tests, and one build from files to golden records.
test: setup
	$(BIN)/pytest -rsfE --numprocesses 2 --dist loadfile \
		$(addprefix tests/python/,core intake udfs pipeline/test_golden.py shipping/test_unit_tests.py)

test-all: test-duckdb test-spark

# A third process keeps both cores busy. By default the files with the fewest tests would go last, and those are the longest.
test-duckdb: setup
	$(BIN)/pytest -rsfE --durations 15 -m 'not spark' --numprocesses 3 --dist loadfile --no-loadscope-reorder

# These share one Spark session, so they run in one process.
test-spark: setup
	$(BIN)/pytest -rsfE -m spark tests/python/spark

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	ONELISTING_HOME=target/lint $(BIN)/sqlfluff lint models tests/data

bench: setup-all
	$(INSTALL) --group bench
	$(BIN)/python -m benchmarks

lock: setup
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --all-extras \
		--group dev --group bench --no-header --no-annotate --no-emit-package onelisting --output-file requirements.lock
