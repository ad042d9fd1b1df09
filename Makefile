PYTHON ?= python3
PYTHON_3_13 ?= 3.13
VENV ?= .venv
BENCH_VENV ?= .venv-bench
COLAB_VENV ?= .venv-colab
NEWEST_VENV ?= .venv-3.13
BIN := $(abspath $(VENV))/bin
export PATH := $(BIN):$(PATH)

# Like pip, uv is to trust the system's certificates.
export UV_NATIVE_TLS := true
PYTEST := -m pytest -n 2 --dist loadfile
inside = PATH="$(abspath $(1))/bin:$$PATH" $(1)/bin/python

.PHONY: lab test quick lint bundle format bench bench-wide simulation notebooks docs contact-sheet colab hosts python3.13

lab: $(VENV)/.installed  ## Open the tour in JupyterLab
	$(BIN)/jupyter lab $(if $(filter 0,$(shell id -u)),--allow-root) notebooks/00_tour.ipynb

test: lint  ## Every test that takes seconds, on the newest releases
	npm --prefix js test
	$(BIN)/python $(PYTEST) -m "not thorough"

colab: $(COLAB_VENV)/.installed  ## Unit tests, lessons and a dragged report, on exactly Colab's versions
	$(call inside,$(COLAB_VENV)) $(PYTEST) -m "colab or not (browser or slow or thorough)"
	$(call inside,$(COLAB_VENV)) $(PYTEST) notebooks

hosts: $(VENV)/.installed js/node_modules/.package-lock.json  ## Notebook 7, Voila, marimo and the long tests
	$(BIN)/python $(PYTEST) -m thorough

python3.13: $(NEWEST_VENV)/.installed  ## Unit tests and lessons on Python 3.13 and the newest releases
	$(call inside,$(NEWEST_VENV)) $(PYTEST) -m "not (browser or thorough)"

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

docs: $(VENV)/.installed  ## Rewrite docs/api.md and retake the pictures
	$(BIN)/python -m docs.reference
	$(BIN)/python -m docs.pictures

contact-sheet: $(VENV)/.installed  ## Every widget and figure on a few sheets, in build/contact-sheet
	$(BIN)/python -m docs.contact_sheet

format: $(VENV)/.installed js/node_modules/.package-lock.json
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npm --prefix js run format

bench: $(BENCH_VENV)/.installed  ## Speed beside other tools; ONLY="auc 1M" picks rows
	$(BENCH_VENV)/bin/python -m benchmarks $(ONLY)

bench-wide: $(VENV)/.installed  ## Many forms of input, every interface, and what a person waits for
	$(BIN)/python -m benchmarks.interfaces
	$(BIN)/python -m benchmarks.waiting
	$(BIN)/python -m benchmarks.wide --most 7

simulation: $(VENV)/.installed  ## The coverage of every default interval, and the false alarms of every test
	$(BIN)/python -m benchmarks.simulation

$(BENCH_VENV)/.installed: pyproject.toml benchmarks/requirements.txt
	$(PYTHON) -m venv $(BENCH_VENV)
	$(BENCH_VENV)/bin/python -m pip install --quiet --editable . --requirement benchmarks/requirements.txt
	touch $@

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --python $(VENV) --editable ".[dev]"
	touch $@

# Colab's versions are requirements here, so this fails if nbeval would upgrade any of them.
$(COLAB_VENV)/.installed: tests/hosts/colab-constraints.txt $(VENV)/.installed
	$(BIN)/uv venv --quiet --clear --python $(PYTHON_3_13) $(COLAB_VENV)
	$(BIN)/uv pip install --quiet --python $(COLAB_VENV) --requirement $< --editable ".[test]"
	touch $@

$(NEWEST_VENV)/.installed: $(VENV)/.installed
	$(BIN)/uv venv --quiet --clear --seed --python $(PYTHON_3_13) $(NEWEST_VENV)
	$(BIN)/uv pip install --quiet --python $(NEWEST_VENV) --editable ".[test]" build
	touch $@

js/node_modules/.package-lock.json: js/package-lock.json
	npm --prefix js ci --no-audit --no-fund
