PYTHON ?= python3
VENV ?= .venv
VLLM_VENV ?= .venv-vllm
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
DEMO_LOGS := logs/demo/$(shell date +%Y-%m-%dT%H-%M-%S)
# Tests start many processes, each of which would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-vllm lint

# Sized to five minutes on two cores, so it leaves out the hearing check and most clips.
demo: $(VENV)/.demo
	$(BIN)/alme run listening --model listener/base --no-check \
		-T dataset=demo -T languages=en --log-dir $(DEMO_LOGS)/listening
	$(BIN)/alme run transcribe_listening --model asr/whisper/base --no-check --limit 40 \
		-T dataset=demo -T languages=en,de,fr,it,pt -T snr_db=0 --log-dir $(DEMO_LOGS)/transcribe
	$(BIN)/alme report $(DEMO_LOGS) --output report.html

test: $(VENV)/.test
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

test-vllm: $(VENV)/.test $(VLLM_VENV)/.installed
	TEST_VLLM_ENV=$(abspath $(VLLM_VENV)) OMP_NUM_THREADS=1 $(BIN)/pytest tests/real_vllm

lint: $(VENV)/.test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict alme_tasks
	$(BIN)/inspect-evals-lint alme_tasks

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VLLM_VENV)/.installed: tests/real_vllm/install.sh tests/real_vllm/requirements.txt
	sh tests/real_vllm/install.sh $(PYTHON) $(VLLM_VENV)
	touch $@

$(VENV)/.demo: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[local]'
	touch $@

$(VENV)/.test: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[local,speech,build,train,dev]'
	touch $@
