PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint oldest screenshots

demo: $(VENV)/.demo
	$(BIN)/workbench demo

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# This runs the tests with each library at the lower bound that pyproject.toml gives it.
oldest: $(VENV)/.dev
	$(PYTHON) -m venv $(VENV)/oldest
	$(VENV)/oldest/bin/python -m pip install --quiet --editable '.[demo,dev]' \
		$$(sed -nE 's/^    "(.+)>=([0-9.]+).*/\1==\2/p' pyproject.toml)
	$(VENV)/oldest/bin/pytest -q -n auto

screenshots: $(VENV)/.dev
	$(BIN)/python -m screenshots.make

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

# Python compiles what it imports, which is far less than all that is installed. Containers often
# forbid it to keep the result, and every start would then compile again.
unexport PYTHONDONTWRITEBYTECODE
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile

$(VENV)/.demo: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable '.[demo]'
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable '.[demo,dev]'
	touch $@ $(VENV)/.demo
