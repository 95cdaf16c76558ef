"""Texts whose names are marked: by people in the treebanks, and by a model in the general set."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kljuc.croatian.names.gazetteer import Hint
from kljuc.croatian.tagged import TaggedText
from kljuc.model_building.sources import Unseen
from kljuc.model_building.treebank import Sentence, read_documents
from kljuc.taggers.protocol import Tagger

_MODEL_LABELLED = Path(__file__).with_name("marked_names.txt")
_LABEL = re.compile(r"(?P<written>[^>]+)(?:>(?P<form>.+))?/(?P<type>[PLON])")
_TYPES = {
    "PER": Hint.PERSON,
    "LOC": Hint.PLACE,
    "ORG": Hint.ORGANISATION,
    "OTH": Hint.NAME,
    "MISC": Hint.NAME,
}
_MOST_SENTENCES = 40  # of one text


class Mark(NamedTuple):
    start: int  # tokens
    end: int
    type: Hint
    form: str  # the dictionary form, where it is known


class Marked(NamedTuple):
    text: TaggedText
    marks: list[Mark]


def marked_texts(folder: Path, tagger: Tagger) -> list[Marked]:
    """All that may be learnt from."""
    unseen = Unseen(folder)
    documents = [
        [sentence for sentence in document if unseen("".join(word.form for word in sentence))]
        for name in ("names-train.iob2", "names-dev.iob2", "web.conllu")
        for document in read_documents(folder / "tagged" / name)
    ]
    parts = [
        document[start : start + _MOST_SENTENCES]
        for document in documents
        for start in range(0, len(document), _MOST_SENTENCES)
    ]
    return [*(from_treebank(part, tagger) for part in parts), *_general(folder, tagger, unseen)]


def from_treebank(sentences: Sequence[Sentence], tagger: Tagger) -> Marked:
    text, marks = "", list[Mark]()
    for sentence in sentences:
        for word in sentence:
            place, _, kind = word.entity.partition("-")
            start, end = len(text), len(text) + len(word.form)
            if kind in _TYPES:
                start = marks.pop().start if place == "I" and marks else start
                marks.append(Mark(start, end, _TYPES[kind], ""))
            text += word.form + " " * word.space_after
        text += "\n"
    return in_tokens(tagger.tag(text, extent="lines"), marks)


def _general(folder: Path, tagger: Tagger, unseen: Unseen) -> Iterator[Marked]:
    lines = _MODEL_LABELLED.read_text(encoding="utf-8").splitlines()
    labels = dict(line.partition(" ")[::2] for line in lines if not line.startswith("#"))
    for row in map(json.loads, (folder / "general" / "train.jsonl").read_bytes().splitlines()):
        text = f"{row['title']}\n\n{row['text']}"
        if row["id"] in labels and unseen(text):
            yield in_tokens(tagger.tag(text, extent="whole"), _placed(labels[row["id"]], text))


def _placed(labels: str, text: str) -> list[Mark]:
    """Every occurrence of each name that is not inside a longer one."""
    found = filter(None, map(_LABEL.fullmatch, labels.split("; ")))
    taken, marks = np.zeros(len(text), np.bool_), []
    for label in sorted(found, key=lambda label: -len(label["written"])):
        kind, form = Hint("PLON".index(label["type"])), label["form"] or label["written"]
        for place in re.finditer(rf"(?<!\w){re.escape(label['written'])}(?!-?\w)", text):
            if not taken[place.start() : place.end()].any():
                taken[place.start() : place.end()] = True
                marks.append(Mark(*place.span(), kind, form))
    return marks


def in_tokens(text: TaggedText, marks: list[Mark]) -> Marked:
    """From offsets in characters. A mark grows to whole tokens."""
    starts, ends = text.clean.original_span(text.tokens.start, text.tokens.end)
    moved = (
        mark._replace(
            start=int(ends.searchsorted(mark.start, "right")),
            end=int(starts.searchsorted(mark.end)),
        )
        for mark in marks
    )
    return Marked(text, sorted(mark for mark in moved if mark.start < mark.end))
