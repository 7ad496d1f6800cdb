# Each target builds the virtual environment that it needs.
PYTHON ?= python3
VENV ?= .venv

.PHONY: demo test lint

# The sample class has a hand-in that needs the instructor, for which `grade` exits with 1.
demo: $(VENV)/.base
	$(VENV)/bin/grader grade examples/sample.toml examples/class -o build/sample || test $$? -eq 1

test: $(VENV)/.test
	$(VENV)/bin/pytest -n auto

lint: $(VENV)/.test $(VENV)/.lint
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --editable .
	touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: $(VENV)/.base
	$(VENV)/bin/pip install --quiet --editable ".[$*]"
	touch $@
