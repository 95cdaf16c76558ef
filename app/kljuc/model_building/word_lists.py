"""The published lists of Croatian words, each as the forms of every lemma."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

import spacy_lookups_data
import wordfreq
from lemmagen3 import Lemmatizer
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from spylls.hunspell import Dictionary

Paradigms = dict[str, set[str]]

LATIN = re.compile(r"[a-zčćšžđ]+(-[a-zčćšžđ]+)?", re.IGNORECASE)


class WordLists:
    def __init__(self, hunspell: Path) -> None:
        self._hrlex, self._lemmagen = _hrlex_lemmas(), Lemmatizer("hr")
        self.standard = _hunspell_paradigms(hunspell)  # what the spelling checker accepts
        self.listed = _simplemma_paradigms()
        for form, lemma in self._hrlex.items():
            self.listed[lemma].add(form)
        self.forms: set[str] = set().union(*self.standard.values(), *self.listed.values())

    def lemmas(self, form: str) -> list[str]:
        """By the treebank's conventions: Lemmagen's, and then hrLex's if it has the form."""
        return [self._lemmagen.lemmatize(form), *filter(None, [self._hrlex.get(form)])]

    def is_common(self, word: str) -> bool:
        """Whether it is an ordinary word of Croatian or an everyday one of English."""
        lower = word.lower()
        return lower in self._hrlex or lower in self.standard or _is_everyday_english(lower)


def _is_everyday_english(word: str) -> bool:
    return bool(wordfreq.zipf_frequency(word, "en") > 5.5)


def _hrlex_lemmas() -> dict[str, str]:
    """Its forms are all in lower case, and get their lemma's capital back."""
    lemmas = json.loads(
        gzip.decompress(Path(f"{spacy_lookups_data.hr['lemma_lookup']}.gz").read_bytes())
    )
    return {
        form.title() if lemma.istitle() else form: lemma
        for form, lemma in lemmas.items()
        if LATIN.fullmatch(form)
    }


def _hunspell_paradigms(path: Path) -> Paradigms:
    dictionary = Dictionary.from_files(str(path))
    paradigms: Paradigms = defaultdict(set)
    for word in dictionary.dic.words:
        paradigms[word.stem].add(word.stem)
        for suffix in (rule for flag in word.flags for rule in dictionary.aff.SFX.get(flag, ())):
            if suffix.cond_regexp.search(word.stem):
                paradigms[word.stem].add(word.stem.removesuffix(suffix.strip) + suffix.add)
    return paradigms


def _simplemma_paradigms() -> Paradigms:
    lemmas = DefaultDictionaryFactory().get_dictionary("hbs")
    return grouped(filter(LATIN.fullmatch, lemmas), lemmas.__getitem__)


def grouped(forms: Iterable[str], lemmatize: Callable[[str], str]) -> Paradigms:
    paradigms: Paradigms = defaultdict(set)
    for form in forms:
        paradigms[lemmatize(form)].add(form)
    return paradigms
