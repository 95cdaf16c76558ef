"""Static word vectors: each word's mean vector in context, reduced to a few dimensions.

A word that the encoder saw seldom or never gets what spaCy's vector, which is made of a word's
pieces, predicts for it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import spacy
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler, normalize

from kljuc.croatian.stems import stems
from kljuc.croatian.tagged import TaggedText
from kljuc.encoder import WIDTH, Encode
from kljuc.encoder.windows import spaced_words, windows_of
from kljuc.kernels.hashing import MISSING, build_index, find_all
from kljuc.kernels.jit import Floats, Ints
from kljuc.keyphrases.ranker.word_vectors import WordVectors
from kljuc.model_building.sources import list_rows, open_passages
from kljuc.taggers.crf.tagger import shipped_tagger
from kljuc.topics.model import topical_tokens

_DIMENSIONS = 48
_RAREST = 2  # passages or entries of a list
_WELL_SEEN = 3  # texts
_PREDICTION_WEIGHT = 2  # texts
_STEPS = 8  # whole numbers to a standard deviation
_AT_ONCE = 2_000  # lines


def learn_word_vectors(
    folder: Path, pipeline: Path, texts: Iterable[TaggedText], encode: Encode
) -> WordVectors:
    keys, words = _vocabulary(folder)
    means, seen = _mean_vectors(keys, texts, encode)
    known = seen >= _WELL_SEEN
    means = StandardScaler().fit(means[known]).transform(means)
    pieces = _spacy_vectors(pipeline, words)
    predicted = Ridge(0.5).fit(pieces[known], means[known]).predict(pieces)
    # One text's word is known no better than a new text's will be.
    trust = np.maximum(seen - 1, 0)[:, None]
    vectors = (trust * means + _PREDICTION_WEIGHT * predicted) / (trust + _PREDICTION_WEIGHT)
    reduced = PCA(_DIMENSIONS, whiten=True, random_state=0).fit(vectors[known]).transform(vectors)
    return WordVectors(words, keys, np.round(_STEPS * reduced).clip(-127, 127).astype(np.int8))


def _vocabulary(folder: Path) -> tuple[Ints, list[str]]:
    """The stems of the nouns and adjectives, and the commonest lemma of each."""
    listed = [row["lemma"] for row in list_rows(folder, "wordnet")]
    lines = [*open_passages(folder), *listed * _RAREST]
    spellings: dict[int, Counter[str]] = defaultdict(Counter)
    for start in range(0, len(lines), _AT_ONCE):
        text = shipped_tagger().tag("\n\n".join(lines[start : start + _AT_ONCE]), extent="whole")
        stem = stems(text.tokens, text.spelling, text.morphology)
        for token in topical_tokens(text.morphology.pos, text.tokens.shape).tolist():
            spellings[stem.item(token)][text.lemma(token)] += 1
    kept = sorted(
        (own.most_common(1)[0][0], key) for key, own in spellings.items() if own.total() >= _RAREST
    )
    return np.array([key for _, key in kept]), [word for word, _ in kept]


def _mean_vectors(keys: Ints, texts: Iterable[TaggedText], encode: Encode) -> tuple[Floats, Ints]:
    """And the number of texts that have each word."""
    index, sums = build_index(keys), np.zeros((len(keys), WIDTH), np.float32)
    mentions, seen = np.zeros((2, len(keys)), np.int64)
    for text in texts:
        rows = find_all(index, stems(text.tokens, text.spelling, text.morphology))
        vectors = np.concatenate([encode(spaced_words(text, one)) for one in windows_of(text)])
        for token in np.flatnonzero(rows != MISSING):
            sums[rows[token]] += vectors[token]
            mentions[rows[token]] += 1
        seen[rows[rows != MISSING]] += 1
    sums /= np.maximum(mentions, 1)[:, None]
    return sums, seen


def _spacy_vectors(pipeline: Path, words: list[str]) -> Floats:
    vocabulary = spacy.load(pipeline, enable=[]).vocab
    unit: Floats = normalize(vocabulary.vectors.get_batch(list(map(vocabulary.strings.add, words))))
    return unit
