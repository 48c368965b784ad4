PYTHON ?= python3
DEV := .venv/dev
DEMO := .venv/demo
BENCH := .venv/bench

# Compiling only the modules that are imported, and only once, takes a minute off the tests.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: test lint format demo docs bench clean

test: lint
	$(DEV)/bin/pytest -q -n auto --dist loadgroup --cov

lint: $(DEV)/ready
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy --strict src
	$(DEV)/bin/lint-imports

format: $(DEV)/ready
	$(DEV)/bin/ruff format .
	$(DEV)/bin/ruff check --fix .

demo: $(DEMO)/ready
	@$(DEMO)/bin/python examples/demo.py

docs: $(DEV)/ready
	$(DEV)/bin/mkdocs build --strict

bench: $(BENCH)/ready
	@$(BENCH)/bin/python benchmarks/speed.py

clean:
	rm -rf .venv

$(DEV)/ready: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv $(DEV)
	$(DEV)/bin/python -m pip install -q --no-compile -e ".[lab,rl,testing]" -r requirements-dev.txt
	touch $@

$(DEMO)/ready: pyproject.toml
	$(PYTHON) -m venv $(DEMO)
	$(DEMO)/bin/python -m pip install -q -e .
	touch $@

$(BENCH)/ready: pyproject.toml benchmarks/requirements.txt
	$(PYTHON) -m venv $(BENCH)
	$(BENCH)/bin/python -m pip install -q -e . -r benchmarks/requirements.txt
	touch $@
