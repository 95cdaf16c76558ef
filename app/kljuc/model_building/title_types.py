"""Guess what Wikipedia's titles are the names of, from word vectors and the marked names."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import spacy
from sklearn.linear_model import LogisticRegression

from kljuc.croatian.names.gazetteer import Hint
from kljuc.model_building.gazetteer import Mentions
from kljuc.model_building.marked import Marked

_SURE = 0.6


def with_typed_titles(listed: Mentions, texts: Sequence[Marked], pipeline: Path) -> Mentions:
    """A title that no list has typed gets the hint that its words suggest, where that is clear."""
    vocabulary = spacy.load(pipeline).vocab

    def vectors(names: Sequence[str]) -> np.ndarray:
        """Of each name's first and last word, and its shape."""
        split = [name.split() for name in names]
        words = {word for parts in split for word in (parts[0], parts[-1])}
        unit = {word: (v := vocabulary.get_vector(word)) / np.linalg.norm(v) for word in words}
        return np.array(
            [
                np.r_[unit[parts[0]], unit[parts[-1]], len(parts) == 1, parts[-1].islower()]
                for parts in split
            ],
            np.float32,
        )

    marked = sorted(
        {(mark.form, mark.type) for text in texts for mark in text.marks if mark.form.strip()}
    )
    names, types = zip(*marked, strict=True)
    classifier = LogisticRegression(C=5, max_iter=500).fit(vectors(names), types)
    typed = {spelling for spelling, hint in listed if hint != Hint.TITLE}
    titles = [spelling for spelling, _ in listed if spelling not in typed and spelling.strip()]
    guessed = Counter(listed)
    for title, odds in zip(titles, classifier.predict_proba(vectors(titles)), strict=True):
        if odds.max() >= _SURE:
            guessed[title, Hint(odds.argmax())] = guessed.pop((title, Hint.TITLE))
    return guessed
