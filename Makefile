PYTHON ?= python3
VENV ?= .venv
BENCH_VENV ?= .venv-bench
BIN := $(abspath $(VENV))/bin
export PATH := $(BIN):$(PATH)

.PHONY: lab test quick lint bundle format bench notebooks

lab: $(VENV)/.installed  ## Open the tour in JupyterLab
	$(BIN)/jupyter lab $(if $(filter 0,$(shell id -u)),--allow-root) notebooks/00_tour.ipynb

test: lint  ## Everything
	npm --prefix js test
	$(BIN)/python -m pytest -n 2 --dist loadfile

quick: $(VENV)/.installed  ## The tests that need no browser and no notebook
	$(BIN)/python -m pytest -n 2 -m "not browser and not slow"

lint: $(VENV)/.installed js/node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix js run check
	node js/build.mjs --check

bundle: js/node_modules/.package-lock.json  ## Rebuild nbeval/static after a change in js/src
	node js/build.mjs

notebooks: $(VENV)/.installed  ## Regenerate notebooks/ from nbeval/course/lessons; ONLY="03 07" picks lessons
	$(BIN)/python -m nbeval.course.build $(ONLY)

format: $(VENV)/.installed js/node_modules/.package-lock.json
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npm --prefix js run format

bench: $(BENCH_VENV)/.installed  ## Speed beside other tools; ONLY="auc 1M" picks rows
	$(BENCH_VENV)/bin/python -m benchmarks $(ONLY)

$(BENCH_VENV)/.installed: pyproject.toml benchmarks/requirements.txt
	$(PYTHON) -m venv $(BENCH_VENV)
	$(BENCH_VENV)/bin/python -m pip install --quiet --editable . --requirement benchmarks/requirements.txt
	touch $@

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

js/node_modules/.package-lock.json: js/package-lock.json
	npm --prefix js ci --no-audit --no-fund
