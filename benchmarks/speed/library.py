"""The library on one thread: beside its peers, and with each option and tagger."""

import time
from itertools import pairwise

from benchmarks.speed.timing import TURN, extracting, show, side_by_side
from tests.servers import apertium, free_port

import kljuc
from kljuc.keyphrases.methods import METHODS
from kljuc.taggers import TAGGERS
from kljuc.taggers.factory import Taggers


def peers(texts):
    import yake
    from rakun2 import RakunKeyphraseDetector

    find = yake.KeywordExtractor(lan="hr", n=2, top=10)
    rakun = RakunKeyphraseDetector({"num_keywords": 10, "stopwords": set(find.stopword_set)})
    tools = {
        "Ključ": extracting(kljuc.load()),
        "RaKUn 2": lambda own: rakun.find_keywords(f"{own.title}\n{own.text}", input_type="string"),
        "YAKE": lambda own: find.extract_keywords(f"{own.title}\n{own.text}"),
    }
    # Short turns leave each tool only what the others have put in the processor's caches.
    for turn in (TURN, 1):
        for name, documents in texts.sets.items():
            times = side_by_side(tools, documents, texts.warm_up, turn=turn)
            show(f"{name}, in turns of {turn}", times)


def options(texts):
    shipped = kljuc.load()
    words = " ".join(own.text for own in texts.others).split()
    terms = tuple(dict.fromkeys(map(" ".join, pairwise(words))))[:20_000]
    quick = [name for name, spec in METHODS.items() if not spec.uses_encoder]
    choices = {name: {"method": name} for name in quick} | {
        "explain": {"explain": True},
        "all phrases": {"top_k": None},
        "all, explained": {"top_k": None, "explain": True},
        "20 excluded": {"exclude": terms[:20]},
        f"vocabulary of {len(terms)}": {"vocabulary": terms},
    }
    tools = {name: extracting(shipped, **own) for name, own in choices.items()}
    show("news", side_by_side(tools, texts.news[:100], texts.warm_up))
    for size in (200_000, 2_000_000):
        show(f"{size} characters", side_by_side(tools, [texts.joined(size)], []))


def neural(texts):
    """By the clock, since the encoder takes every core."""
    tools = {"neural": extracting(kljuc.load(), method="neural")}
    sets = {name: documents[:30] for name, documents in texts.sets.items()}
    for name, documents in (sets | {"2000000 characters": [texts.joined(2_000_000)]}).items():
        show(name, side_by_side(tools, documents, texts.warm_up[:3], clock=time.perf_counter))


def taggers(texts):
    with apertium(port := free_port()):
        named = Taggers(f"http://127.0.0.1:{port}", 20).named
        tools = {
            name: lambda document, tagger=named(name): tagger.tag(document.text)  # noqa: B008
            for name in TAGGERS
        }
        for name, count in (("news", 50), ("theses", 5)):
            documents, warm_up = texts.sets[name][:count], texts.warm_up[:3]
            show(name, side_by_side(tools, documents, warm_up, clock=time.perf_counter))
