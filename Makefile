PYTHON ?= $(shell command -v python3.11 || command -v python3)
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = $(BIN)/python -m pip install --constraint constraints.txt

.PHONY: serve test compile lint openapi constraints

# Options go in ARGS: make serve ARGS="--port 9000"
serve: $(VENV)/.base
	$(BIN)/sentiglot serve $(ARGS)

# The core is tested twice: as machine code, and as plain Python with the examples in its docstrings.
test: compile
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)
	SENTIGLOT_COMPILED=false $(BIN)/pytest --doctest-modules app pipeline tests/text tests/scoring

# After an edit to the core, its plain Python runs until this has compiled it again.
compile: $(VENV)/.dev
	$(BIN)/python hatch_build.py

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

openapi: $(VENV)/.base
	$(BIN)/python -c "import json, sentiglot.api.main as api; \
		print(json.dumps(api.create_app(api.Settings()).openapi(), indent=2))" > docs/openapi.json

# Keeps the versions that are pinned already. ARGS=--upgrade takes the newest.
constraints: | $(BIN)/pip
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--quiet --no-header --no-annotate --output-file constraints.txt $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	touch $@ $(VENV)/.base
