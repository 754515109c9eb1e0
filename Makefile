# Each target sets up what it needs, in .venv and node_modules.
PYTHON ?= python3
BIN := .venv/bin
PRETTIER := node_modules/.bin/prettier '**/*.{css,js,mjs}' --log-level warn
# Without this, each build of the manual says that its theme is supported only until May 2027.
export NO_MKDOCS_2_WARNING := 1

.PHONY: demo quick test lint format notebooks benchmarks catalogues docs reference pictures site app

demo: .venv/has-package
	@$(BIN)/gotfive-solve possible examples/state.json

quick: .venv/has-test
	$(BIN)/python -m pytest -n auto --dist worksteal -q --ignore tests/browser --ignore tests/app

test: .venv/has-test
	$(BIN)/python -m pytest -n auto --dist worksteal

lint: .venv/has-lint .venv/has-test .venv/has-notebooks node_modules/has-prettier
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(PRETTIER) --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: .venv/has-lint node_modules/has-prettier
	$(BIN)/ruff format .
	$(PRETTIER) --write

notebooks: .venv/has-notebooks
	$(BIN)/python -m tools.run_notebooks $(ARGS)

benchmarks: .venv/has-test
	$(BIN)/python -m benchmarks $(ARGS)

catalogues: .venv/has-test
	$(BIN)/python -m tools.catalogues $(ARGS)

docs: .venv/has-docs
	$(BIN)/python -m mkdocs build $(ARGS)

reference: .venv/has-docs
	$(BIN)/python -m tools.manual

pictures: .venv/has-test .venv/has-site
	$(BIN)/python -m tools.pictures $(ARGS)

site: .venv/has-site
	$(BIN)/python -m tools.site $(ARGS)

app: .venv/has-site
	$(BIN)/python -m tools.site --serve $(ARGS)

.venv/has-package: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-%: .venv/has-package
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@

node_modules/has-prettier: package-lock.json
	npm ci --silent --ignore-scripts --no-audit --no-fund
	@touch $@
