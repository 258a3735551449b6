PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
SOURCE := newsgauge service training

.PHONY: run install test lint bench extension

run: .venv/.reader
	$(BIN)/newsgauge serve $(ARGS)

install: .venv/.everything

test: lint
	$(BIN)/pytest $(ARGS)

lint: .venv/.everything $(if $(shell command -v npm),node_modules/.installed)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	@if command -v npm >/dev/null; then npm run lint; else echo "Skipped the extension's checks: no npm"; fi

bench: .venv/.everything .venv-peers/.installed node_modules/.installed
	$(BIN)/python -m benchmarks $(ARGS)

extension: node_modules/.installed
	npm run build

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.reader: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing newsgauge in .venv"
	$(PIP) --editable .
	$(BIN)/python -m compileall -q $(SOURCE)
	touch $@

.venv/.everything: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing newsgauge with all extras in .venv"
	$(PIP) --editable '.[train,distill,dask,parquet,postgres,dev]'
	$(BIN)/python -m compileall -q $(SOURCE)
	touch $@ .venv/.reader

# Apart from ours, since newspaper3k and newspaper4k share an import name.
.venv-peers/.installed: benchmarks/peers/requirements.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --quiet --requirement $<
	touch $@

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
