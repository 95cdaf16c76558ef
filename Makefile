PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup neural gensim run test test-bounds lint model tagger names languages

setup: .venv/ready

# The last command compiles the fast loops, which takes a minute or two, once.
.venv/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m kljuc.warm_up
	touch $@

run: setup
	$(BIN)/kljuc serve

gensim: .venv/gensim
neural: .venv/neural

# The variational engine's library, which is built from source.
.build/wheels: deploy/build_gensim.sh
	$(PYTHON) -m venv .build/pip
	$< .build/pip/bin/python $@
	touch $@

.venv/gensim: .build/wheels .venv/ready
	$(BIN)/pip install --quiet --constraint constraints.txt $</*.whl
	touch $@

# The neural method's libraries, and its encoder, which is a download of 1.1 GB.
.venv/neural: .venv/ready
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,neural]'
	$(BIN)/kljuc models download
	touch $@

test: gensim neural
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# Kernels check no bounds, so their tests also run with Numba's checks compiled in.
test-bounds: export NUMBA_BOUNDSCHECK = 1
test-bounds: gensim
	$(BIN)/python -m kljuc.warm_up
	$(BIN)/pytest --numprocesses 2 --dist loadfile -k 'not neural' \
		$(addprefix tests/,kernels croatian taggers keyphrases topics/test_model.py training)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# See models_store/README.md for DATA, SPACY and HUNSPELL.
model: .venv/model-building neural
	$(BIN)/python -m kljuc.model_building model $(DATA) $(SPACY) models_store

.venv/model-building: .venv/ready
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,model-building]'
	touch $@

languages: .venv/model-building
	$(BIN)/python -m kljuc.model_building languages

HUNSPELL ?= /usr/share/hunspell/hr_HR
tagger: .venv/model-building
	$(BIN)/python -m kljuc.model_building tagger $(DATA) $(SPACY) $(HUNSPELL)

names: .venv/model-building
	$(BIN)/python -m kljuc.model_building names $(DATA) $(SPACY) $(HUNSPELL)
