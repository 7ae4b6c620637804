BIN := .venv/bin
PYTEST := $(BIN)/pytest -q
PYTHON ?= python3

.PHONY: demo test quick lint corpus oldest routes handouts calibration benchmark

demo: .venv/product
	$(BIN)/dimred demo

test: lint
	$(PYTEST) --numprocesses auto --dist loadfile

quick: lint
	$(PYTEST) -m "not slow and not exhaustive"

lint: .venv/development
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy autograder reference
	$(BIN)/lint-imports --no-cache

corpus: .venv/development
	$(PYTEST) tests/corpus -m ""

# The corpus again, on the oldest libraries that the handouts allow.
oldest: .venv-oldest/ready
	.venv-oldest/bin/pytest -q tests/corpus -m "" -k "not remembered_fits"

routes: .venv/development
	$(PYTEST) tests --ignore tests/corpus -m exhaustive

handouts: .venv/development
	$(BIN)/dimred release

calibration: .venv/development
	$(BIN)/python benchmarks/calibration.py

benchmark: .venv/development
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[benchmark]"
	$(BIN)/python -m benchmarks.peers
	$(BIN)/python -m benchmarks.exercises
	$(BIN)/python -m benchmarks.trying
	$(BIN)/python -m benchmarks.review
	$(BIN)/python -m benchmarks.site
	$(BIN)/python -m benchmarks.copying
	$(BIN)/python -m benchmarks.publishing
	$(BIN)/python -m benchmarks.gradescope

.venv/product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/development: pyproject.toml constraints.txt source/course.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev,torch,cluster]" $(call requirements,>=)
	touch $@ .venv/product

.venv-oldest/ready: pyproject.toml source/course.toml
	$(PYTHON) -m venv .venv-oldest
	.venv-oldest/bin/pip install --quiet --constraint constraints.txt --editable ".[torch]" pytest $(call requirements,==)
	touch $@

# The course's requirements, with this comparison in place of each `>=`.
requirements = $(shell $(PYTHON) -c 'import shlex, tomllib; \
	lines = tomllib.load(open("source/course.toml", "rb"))["requirements"]; \
	print(shlex.join(line.replace(">=", "$(1)") for line in lines if "jupyterlab" not in line))')
