# Each target sets up what it needs, in .venv, on a machine with only Python 3.11 or later and make.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test lint docs picture bench soak fuzz image-test

demo: $(VENV)/.installed
	@$(BIN)/gm-bot demo $(GAME)

test: $(VENV)/.installed-test
	@$(BIN)/python -m compileall -q gm_bot gm_bot/games/ tests/support  # or every worker would compile them
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n 7 --dist worksteal

lint: $(VENV)/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p gm_bot
	$(BIN)/mypy -p benchmarks -p tools -m oddpot -m eights
	$(BIN)/mypy examples/player.py
	$(BIN)/lint-imports
	$(BIN)/hadolint Dockerfile deploy/ngircd/Dockerfile

docs: $(VENV)/.installed
	$(BIN)/python -m tools.command_reference > docs/commands.md

picture: $(VENV)/.installed-test
	$(BIN)/python -m tools.picture

bench: $(VENV)/.installed-test
	$(BIN)/python -m benchmarks $(ONLY)

soak: $(VENV)/.installed-test
	$(BIN)/python -m benchmarks soak

fuzz: $(VENV)/.installed-test
	$(INSTALL) --editable '.[fuzz]'
	for target in $(or $(ONLY),chat irc seat); do $(BIN)/python -m tools.fuzz $$target || exit; done

image-test: $(VENV)/.installed-test
	$(BIN)/python -m tests.image

$(VENV)/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "gm-bot needs Python 3.11 or later: make PYTHON=python3.11")'
	@echo "Installing into $(VENV); this happens once."
	@$(PYTHON) -m venv $(VENV)
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.installed-test: $(VENV)/.installed
	$(INSTALL) --editable '.[test]' --editable examples/oddpot --editable examples/eights
	@touch $@

$(VENV)/.installed-lint: $(VENV)/.installed-test
	$(INSTALL) --editable '.[lint]'
	@touch $@
