# Each target installs what it needs into .venv. Choose the Python with `make PYTHON=python3.12 ...`.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
PYTEST := $(BIN)/python -m pytest -n auto --dist worksteal
CORES = $$($(BIN)/python -c 'import joblib; print(joblib.cpu_count())')

.PHONY: tournament test test-slow test-all compiled lint docs benchmark notebook results install clean
.NOTPARALLEL:

tournament: install
	$(BIN)/cyprus tournament $(or $(ARGS),heavy-first end-tracking draw-counting --players 6 --hands 1M --workers $(CORES))

test: compiled
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: compiled
	$(PYTEST) -m slow $(ARGS) $(if $(ARGS),|| test $$? -eq 5) # 5 says that no test in that part is slow

# Given together, as in `make test test-all`, the two still run no test twice.
test-all: test test-slow

# A small tournament fills the compile cache, so that the test workers do not each compile the engine.
compiled: .venv/has-test
	$(BIN)/cyprus tournament --hands 100 --workers 1 > /dev/null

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

results: .venv/has-train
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

.venv/has-test .venv/has-lint .venv/has-docs .venv/has-notebook .venv/has-train: .venv/has-%: .venv/has-pip pyproject.toml constraints.txt
	@echo "Installing cyprus-sim and its $* tools into .venv"
	@$(INSTALL) --editable ".[$*]"
	@touch $@ .venv/has-package
