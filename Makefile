# Needs only Python 3.11 to 3.14 and make. Paths stay relative, so the checkout's may hold spaces.
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null \
	&& echo $$name && break; done)
VENV ?= .venv
PY = $(VENV)/bin/python
INSTALL = $(PY) -m pip install --quiet --constraint constraints.txt --editable
# These start real processes and clusters.
SLOW = tests/benchmarks tests/faults tests/site tests/upgrades
# Each worker loads the models, and keeps a file's tests together for the fixtures that they share.
PARALLEL = --numprocesses=auto --maxprocesses=4 --dist=loadfile

.PHONY: run test test-judgement test-slow test-installed test-browser test-ollama test-training
.PHONY: lint format messages constraints

run: $(VENV)/installed
	$(PY) manage.py lab $(ARGS)

test: $(VENV)/installed-dev
	$(PY) -m pytest $(PARALLEL) $(addprefix --ignore=,$(SLOW)) $(ARGS)

test-judgement: $(VENV)/installed-dev
	$(PY) -m pytest -m judgement $(ARGS)

test-slow: $(VENV)/installed-dev
	$(PY) -m pytest $(SLOW) $(ARGS)

test-installed: $(VENV)/installed-dev
	$(PY) -m pytest -m installed $(ARGS)

test-browser: $(VENV)/installed-dev
	$(PY) -m pytest -m browser $(ARGS)

test-ollama: $(VENV)/installed-dev
	$(PY) -m pytest -m ollama $(ARGS)

test-training: $(VENV)/installed-train
	$(PY) -m pytest -m training $(ARGS)

lint: $(VENV)/installed-dev
	$(PY) -m ruff check
	$(PY) -m ruff format --check
	$(PY) -m mypy
	$(VENV)/bin/lint-imports --no-logo
	$(PY) manage.py makemigrations --check --dry-run

format: $(VENV)/installed-dev
	$(PY) -m ruff check --fix-only
	$(PY) -m ruff format

# Needs GNU gettext. Run it, translate what is new in locale/es, and run it again.
messages: $(VENV)/installed-dev
	$(PY) -m django makemessages --all --no-location --no-obsolete --no-wrap --ignore=build
	msgfmt --check-format --statistics -o locale/es/LC_MESSAGES/django.mo locale/es/LC_MESSAGES/django.po

constraints: $(VENV)/installed-dev
	$(PY) -m uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt $(ARGS)

$(VENV)/bin/pip:
	$(or $(PYTHON),$(error Python 3.11 to 3.14 was not found; name it with PYTHON=...)) -m venv $(VENV)

$(VENV)/installed: pyproject.toml constraints.txt | $(VENV)/bin/pip
	@echo "Installing the Python packages..."
	$(INSTALL) .
	@touch $@

$(VENV)/installed-dev: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(INSTALL) '.[dev]'
	@touch $@ $(VENV)/installed

$(VENV)/installed-train: $(VENV)/installed-dev
	$(INSTALL) '.[train]'
	@touch $@
