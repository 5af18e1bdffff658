# Needs only Python 3.11 or later. To choose one: make clean test PYTHON=python3.13
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
FLASKBB := .flaskbb
INSTALL := -m pip install --quiet --disable-pip-version-check

.PHONY: help demo test test-slow test-postgres bench flaskbb docs lint check-install clean

help:
	@echo 'make demo           watch a whole game (ARGS="--seed 7" for the same one each time)'
	@echo 'make test           run the tests (ARGS goes to pytest)'
	@echo 'make test-slow      run those that need Chromium or a real server, or take long'
	@echo 'make test-postgres  run those of the store and the service on a PostgreSQL server of their own'
	@echo 'make bench          measure speed, size and accuracy against their targets (ARGS names some)'
	@echo 'make flaskbb        install the real board that some of those play on (needs micromamba)'
	@echo 'make docs           write docs/config.md again, from the models of the config'
	@echo 'make lint           ruff, mypy and the import rules'
	@echo 'make check-install  install a wheel, and the last commit by its git URL, and run the demo from each'
	@echo 'make clean          remove $(VENV) and $(FLASKBB)'

demo: $(VENV)/has-practice
	@$(BIN)/conteur demo $(ARGS)

# Without bytecode, each process that a test starts would compile the whole package again.
test: $(VENV)/has-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n auto --dist worksteal -m 'not slow' $(ARGS)

test-slow: $(VENV)/has-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n 2 --dist loadfile -m slow $(ARGS)

test-postgres: $(VENV)/has-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n 2 --dist worksteal -m 'not slow' --postgres tests/store tests/service $(ARGS)

bench: $(VENV)/has-dev
	$(BIN)/python -m benchmarks $(ARGS)

flaskbb: $(FLASKBB)/made

docs: $(VENV)/has-practice
	$(BIN)/python -m tools.config_reference

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The last lines of each demo are shown. `build` makes the wheel from the source archive, and so checks both.
check-install: $(VENV)/has-dev
	set -eu; away=$$(mktemp -d); trap 'rm -rf "$$away"' EXIT; unset PYTHONPATH; \
	$(BIN)/python -m build --no-isolation --outdir "$$away" . >/dev/null; \
	url=$$($(BIN)/python -c 'import pathlib; print(pathlib.Path.cwd().as_uri())'); \
	for name in wheel git; do $(BIN)/python -m venv "$$away/$$name"; done; \
	cd "$$away"; \
	wheel/bin/python $(INSTALL) "$$(echo conteur-*.whl)[practice]"; \
	wheel/bin/conteur demo --language es --seed 1 --json >wheel.out; \
	grep -q '"channel": "mail"' wheel.out; \
	tail -n 1 wheel.out | grep '"winner"'; \
	git/bin/python $(INSTALL) "git+$$url"; \
	git/bin/conteur demo --language en --seed 1 >git.out 2>&1 || { tail -n 30 git.out; exit 1; }; \
	grep 'leaves mail out' git.out; \
	tail -n 5 git.out

clean:
	rm -rf $(VENV) $(FLASKBB)

# Each stamp is written last, so a step that was cut short is done again.
$(VENV)/made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Conteur needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) --version 2>/dev/null | grep . || echo 'missing or too old')."; \
		echo "Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; exit 1; } >&2
	$(PYTHON) -m venv --clear $(VENV)
	@touch $@

$(VENV)/has-practice: $(VENV)/made pyproject.toml
	$(BIN)/python $(INSTALL) --editable '.[practice]'
	@touch $@

$(VENV)/has-dev: $(VENV)/made pyproject.toml
	$(BIN)/python $(INSTALL) --editable '.[practice,dev]'
	@touch $(VENV)/has-practice $@

# FlaskBB 2.2 does not start on a Python older than 3.14, which Debian 12 lacks.
$(FLASKBB)/made: tests/flaskbb/requirements.txt
	@command -v micromamba >/dev/null || { \
		echo "FlaskBB needs Python 3.14, which micromamba installs, and micromamba is not on the PATH."; \
		echo "Install it, then run again: make flaskbb"; exit 1; } >&2
	rm -rf $(FLASKBB)
	micromamba create --quiet --yes --prefix "$(CURDIR)/$(FLASKBB)" --override-channels --channel conda-forge python=3.14 pip
	$(FLASKBB)/bin/python -I $(INSTALL) --root-user-action ignore --no-deps --requirement $<
	@touch $@
