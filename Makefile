# Every target sets up what it needs in .venv. The README has the same steps without make.
PYTHON ?= python3
PY := .venv/bin/python

.PHONY: run demo test lint faults bench pictures words

# A .env that can't be read counts as having a token, so that the bot gets to say what is wrong with it.
NO_TOKEN := import sys; from blackjack.host.settings import load_config; sys.exit(load_config().has_token)

run: .venv/.has-bot
	@if $(PY) -c '$(NO_TOKEN)' 2>/dev/null; then \
		echo "No DISCORD_TOKEN yet, so this is the demo."; \
		$(MAKE) --no-print-directory -s .venv/.has-demo && exec $(PY) bot.py demo; \
	else \
		exec $(PY) bot.py; \
	fi

demo: .venv/.has-demo
	$(PY) bot.py demo

test: .venv/.has-test
	$(PY) -m pytest -n auto

lint: .venv/.has-test .venv/.has-lint
	$(PY) -m ruff check
	$(PY) -m ruff format --check
	$(PY) -m mypy
	.venv/bin/lint-imports

faults: .venv/.has-test
	$(PY) -m pytest tests/faults -m "" --long

bench: .venv/.has-test
	$(PY) -m benchmarks.load

pictures: .venv/.has-test
	$(PY) -m tests.browser.pictures

words: .venv/.has-test
	$(PY) -m tests.words.extract

.venv/.has-pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "This needs Python 3.11 or newer: name one, as in make run PYTHON=python3.12"; exit 1; }
	@echo "Creating .venv (first run only)..."
	@$(PYTHON) -m venv .venv
	@touch $@

.venv/.has-bot: requirements.txt .venv/.has-pip
	@echo "Installing the bot's packages (first run only, about a minute)..."
	@$(PY) -m pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/.has-%: pyproject.toml requirements.txt .venv/.has-pip
	@echo "Installing the $* packages (first run only, about a minute)..."
	@$(PY) -m pip install --quiet --disable-pip-version-check -e ".[$*]"
	@touch $@
