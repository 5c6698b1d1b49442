# Each target installs what it needs into .venv. Choose the Python with `make PYTHON=python3.12 ...`.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
CORES = $$($(BIN)/python -c 'import joblib; print(joblib.cpu_count())')

.PHONY: tournament test lint docs benchmark notebook results install clean
.NOTPARALLEL:

tournament: install
	$(BIN)/cyprus tournament $(or $(ARGS),heavy-first end-tracking draw-counting --players 6 --hands 1M --workers $(CORES))

# A small tournament first fills the compile cache, so that the test workers do not each compile the engine.
test: .venv/has-test
	$(BIN)/cyprus tournament --hands 100 --workers 1 > /dev/null
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/has-docs
	$(BIN)/mkdocs build --strict

benchmark: .venv/has-test
	@$(BIN)/python -m benchmarks $(ARGS)

notebook: .venv/has-notebook
	$(BIN)/jupyter lab notebooks $(ARGS)

results: install
	$(BIN)/python -m experiments.results $(ARGS)

install: .venv/has-package

clean:
	rm -rf .venv build dist *.egg-info

.venv/has-pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
		"error: cyprus-sim needs Python 3.11 or later; name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/has-package: .venv/has-pip pyproject.toml constraints.txt
	@echo "Installing cyprus-sim into .venv (about a minute, once)"
	@$(INSTALL) --editable .
	@touch $@

.venv/has-test .venv/has-lint .venv/has-docs .venv/has-notebook: .venv/has-%: .venv/has-pip pyproject.toml constraints.txt
	@echo "Installing cyprus-sim and its $* tools into .venv"
	@$(INSTALL) --editable ".[$*]"
	@touch $@ .venv/has-package
