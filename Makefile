PYTHON ?= python3
DEV := .venv/dev
DEMO := .venv/demo
BENCH := .venv/bench
NODE := .venv/node
PORT ?= 8000
PYTEST := $(DEV)/bin/pytest -q -n auto --dist loadgroup
TYPED_USE := tests/compatibility/typed_use.py

# Compiling only the modules that are imported, and only once, takes a minute off the tests.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: test test-slow test-all play lint format demo docs bench clean

test: lint
	$(PYTEST) -m "not slow" --ignore tests/browser

test-all: lint $(DEV)/slow $(NODE)/ready
	$(PYTEST) --cov

# CI runs this after `test`. Measuring coverage as well would take it past 20 minutes.
test-slow: $(DEV)/slow $(NODE)/ready
	$(PYTEST) -m slow

lint: $(DEV)/ready
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy --strict src
	$(DEV)/bin/mypy --strict $(TYPED_USE)
	$(DEV)/bin/pyright --pythonpath $(DEV)/bin/python $(TYPED_USE)
	$(DEV)/bin/lint-imports

format: $(DEV)/ready
	$(DEV)/bin/ruff format .
	$(DEV)/bin/ruff check --fix .

demo: $(DEMO)/ready
	@$(DEMO)/bin/python examples/demo.py

play: $(DEMO)/ready $(NODE)/ready
	$(DEMO)/bin/python examples/browser/build.py $(NODE)/node_modules/pyodide .venv/page
	$(DEMO)/bin/python -m http.server $(PORT) --bind 127.0.0.1 --directory .venv/page

docs: $(DEV)/ready
	$(DEV)/bin/mkdocs build --strict

bench: $(BENCH)/ready
	@$(BENCH)/bin/python benchmarks/speed.py

clean:
	rm -rf .venv

$(DEV)/ready: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv $(DEV)
	$(DEV)/bin/python -m pip install -q --no-compile -e ".[images,lab,notebook,openspiel,rl,testing]" -r requirements-dev.txt
	touch $@

$(DEV)/slow: $(DEV)/ready requirements-slow.txt
	$(DEV)/bin/python -m pip install -q --no-compile -r requirements-slow.txt
	touch $@

$(NODE)/ready: tests/browser/package.json
	mkdir -p $(NODE)
	cp $< $(NODE)
	npm install --silent --no-package-lock --prefix $(NODE)
	touch $@

$(DEMO)/ready: pyproject.toml
	$(PYTHON) -m venv $(DEMO)
	$(DEMO)/bin/python -m pip install -q -e .
	touch $@

$(BENCH)/ready: pyproject.toml benchmarks/requirements.txt
	$(PYTHON) -m venv $(BENCH)
	$(BENCH)/bin/python -m pip install -q -e . -r benchmarks/requirements.txt
	touch $@
