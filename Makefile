# Each target makes the virtual environment, and installs what it needs there.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test slow pages lint long bench windows browsers

demo: .venv/has-hotwash
	@$(BIN)/hotwash demo

test: .venv/has-test
	$(BIN)/python -m pytest -q -rs -n auto --dist worksteal

slow: .venv/has-test
	$(BIN)/python -m pytest -q -rs -n auto --dist worksteal -m "slow and not long"

# The script check installs axe-core.
PAGES ?= tests/adapters/web
pages: .venv/has-test
	bash .ci/js/check
	$(BIN)/python -m pytest -q -rs -n auto --dist worksteal -m long $(PAGES)

long: .venv/has-test
	$(BIN)/python -m pytest -q -rs -n auto --dist worksteal -m long

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-test
	$(BIN)/python -m benchmarks

# These two download much, into .platforms, so CI leaves them out. ARGS go to pytest: make windows ARGS="-k pipe"
windows: .venv/has-hotwash
	PYTHON=$(BIN)/python .ci/platforms/windows $(ARGS)

browsers: .venv/has-browsers
	PYTHON=$(BIN)/python .ci/platforms/browsers $(ARGS)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/has-hotwash: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-%: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@ .venv/has-hotwash
