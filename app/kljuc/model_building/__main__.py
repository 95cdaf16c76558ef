"""Rebuild the shipped tagger, language table or model. See the model card."""

import shutil
from pathlib import Path

import typer

from kljuc.kernels.mapped import save_tables
from kljuc.keyphrases import termbase
from kljuc.model_building.sources import tagger_data
from kljuc.taggers.crf.parameters import SHIPPED, save

app = typer.Typer(add_completion=False)


@app.command()
def tagger(data: Path, spacy_pipeline: Path, hunspell: Path) -> None:
    # These need the `model-building` extra.
    from kljuc.model_building.lexicon import learn_lexicon
    from kljuc.model_building.name_lists import listed_names
    from kljuc.model_building.tagger import train_tagger
    from kljuc.model_building.teacher import Teacher
    from kljuc.model_building.word_lists import WordLists

    sources, words = tagger_data(data), WordLists(hunspell)
    teacher = Teacher(spacy_pipeline, words)
    gold = [*sources.training, *map(teacher.modernise, sources.older)]
    taught = list(teacher.label(sources.untagged))
    lexicon = learn_lexicon(
        words,
        listed_names(data, words.is_common),
        [*gold, *taught],
        lambda names: teacher.name_kinds(names, taught),
    )
    save(SHIPPED, *train_tagger(gold, taught, lexicon))


@app.command()
def names(data: Path, spacy_pipeline: Path, hunspell: Path) -> None:
    from kljuc.model_building.names import build_names  # needs the extra too

    build_names(data, spacy_pipeline, hunspell)


@app.command()
def languages() -> None:
    from kljuc.model_building.languages import build_language_table  # needs the extra too

    build_language_table()


@app.command()
def model(data: Path, spacy_pipeline: Path, store: Path) -> None:
    from kljuc.model_building.lessons import prepare_course  # these need both extras
    from kljuc.model_building.model import general_bundle
    from kljuc.model_building.remembering import RememberingEncoder
    from kljuc.model_building.word_vectors import learn_word_vectors

    course, encode = prepare_course(data), RememberingEncoder().encode
    vectors = learn_word_vectors(data, spacy_pipeline, course.general_texts, encode)
    bundle = general_bundle(course.background, course.lessons, vectors, encode)
    save_tables(termbase.SHIPPED, course.termbase)
    for manifest in store.glob("*/manifest.json"):
        shutil.rmtree(manifest.parent)
    bundle.save(store / bundle.version)
    typer.echo(f"{bundle.version} {bundle.manifest.scores}")


app()
