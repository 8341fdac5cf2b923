# Each target makes the virtual environment, and installs what it needs there.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
FAST := $(BIN:.venv/%=.fast/%)

.PHONY: fast demo test slow pages lint long bench windows browsers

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

# The review's targets take hours. To stop and go on later: make long ARGS="--keep FILE"
long: .venv/has-test
	$(BIN)/python -m pytest -q -rs -n auto --dist worksteal -m long
	$(BIN)/python -m benchmarks.review all $(ARGS)

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The compiled wheel needs a C compiler and takes minutes. It gets an environment of its own, so the checkout stays plain.
fast: .fast/has-hotwash .venv/has-test
	HOTWASH_COMPILED=$(FAST)/python $(BIN)/python -m pytest -q -n auto -m long tests/compiled
	$(FAST)/python -m pytest -q -rs -n auto --dist worksteal -m "not long" tests/conformance
	@echo "The compiled program is $(FAST)/hotwash, and its wheel is in .fast/wheel/dist."

.fast/has-hotwash: pyproject.toml setup.py $(wildcard $(shell git ls-files domain projections replays adapters 2>/dev/null))
	$(PYTHON) -m venv --clear .fast
	HOTWASH_COMPILE=1 $(FAST)/python -m tests.install.wheels .fast/wheel
	$(FAST)/python -m pip install --quiet --disable-pip-version-check .fast/wheel/dist/*.whl pytest pytest-xdist
	@touch $@

# Without a compiler, the compiled line alone goes unmeasured.
bench: .venv/has-test
	-$(MAKE) .fast/has-hotwash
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
