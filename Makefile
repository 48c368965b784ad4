PYTHON ?= python3
DEV := .venv/dev
DEMO := .venv/demo
BENCH := .venv/bench
LOWEST := .venv/lowest
NODE := .venv/node
UV := $(DEV)/bin/uv
PORT ?= 8000
PYTEST_OPTIONS := -q -n auto --dist loadgroup
PYTEST := $(DEV)/bin/pytest $(PYTEST_OPTIONS)
# Old Matplotlib calls what pyparsing has since deprecated, and old PettingZoo's own test warns of
# any observation with an action mask.
LOWEST_PYTEST := $(LOWEST)/bin/pytest $(PYTEST_OPTIONS) \
	-W ignore::pyparsing.PyparsingDeprecationWarning \
	-W "ignore:Observation space for each agent probably" -W "ignore:Observation is not a NumPy array"

# uv is several times as fast as pip. It doesn't read pip's settings, such as a mirror, so pip
# takes over if it fails.
install = $(UV) pip install -q --python $(DEV) -r $(1) || $(DEV)/bin/python -m pip install -q -r $(1)

# Compiling only the modules that are imported, and only once, takes a minute off the tests.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: test test-slow test-all test-lowest test-wine play lint format demo docs bench clean

test: lint
	$(PYTEST) -m "not slow"

test-all: lint $(DEV)/slow $(NODE)/ready
	$(PYTEST) --cov

# CI runs this after `test`. Measuring coverage as well would take it past 20 minutes.
test-slow: $(DEV)/slow $(NODE)/ready
	$(PYTEST) -m slow

# The quick tests, and the slow ones that use an extra, on the lowest versions that we declare.
test-lowest: $(LOWEST)/ready $(NODE)/ready
	$(LOWEST_PYTEST) -m "not slow"
	$(LOWEST_PYTEST) -m slow tests/display tests/interop \
		tests/cli/test_simulate.py tests/browser/test_widget.py \
		tests/system/test_docs.py tests/system/test_notebooks.py

test-wine: | $(UV)
	tools/test_under_wine.sh $(UV) .venv/wine

lint: $(DEV)/ready
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy --strict src
	$(DEV)/bin/mypy --strict tests/compatibility/typed_use.py
	$(DEV)/bin/lint-imports

format: $(DEV)/ready
	$(DEV)/bin/ruff format .
	$(DEV)/bin/ruff check --fix .

demo: $(DEMO)/ready
	@$(DEMO)/bin/python examples/demo.py

play: $(DEMO)/ready $(NODE)/ready
	$(DEMO)/bin/python examples/browser/build.py $(NODE)/node_modules/pyodide .venv/page
	$(DEMO)/bin/python -m http.server $(PORT) --bind 127.0.0.1 --directory .venv/page

docs: $(DEV)/docs
	$(DEV)/bin/mkdocs build --strict

bench: $(BENCH)/ready
	@$(BENCH)/bin/python benchmarks/speed.py

clean:
	rm -rf .venv

$(UV):
	$(PYTHON) -m venv $(DEV)
	$(DEV)/bin/python -m pip install -q uv

$(DEV)/ready: pyproject.toml requirements-dev.txt | $(UV)
	$(call install,requirements-dev.txt)
	touch $@

$(DEV)/docs: $(DEV)/ready requirements-docs.txt
	$(call install,requirements-docs.txt)
	touch $@

$(DEV)/slow: $(DEV)/ready requirements-docs.txt requirements-slow.txt
	$(call install,requirements-slow.txt)
	touch $@

$(LOWEST)/ready: pyproject.toml $(wildcard requirements-*.txt) | $(UV)
	$(PYTHON) -m venv --clear $(LOWEST)
	$(PYTHON) tools/lowest_versions.py > $(LOWEST)/versions.txt
	$(UV) pip install -q --python $(LOWEST) -c $(LOWEST)/versions.txt \
		-r requirements-dev.txt -r requirements-slow.txt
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
