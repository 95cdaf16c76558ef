"""All of the ranker's features, side by side. None of them names a word or a phrase."""

import numpy as np

from kljuc.arrays.kernel import Floats, Ints
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.phrase_table import CHOSEN, FOUND, OFFERED, PhraseTable
from kljuc.keyphrases.ranker import usage, wording
from kljuc.keyphrases.ranker.nesting import NESTING, nesting
from kljuc.topics.model import TopicModel

ARCHIVE = ("rarity", "unseen", "familiarity")
HISTORY = ("ever_chosen", "times_chosen", "choice_rate", "times_passed")
NAMES = (
    *usage.PROMINENCE, *usage.SURROUNDINGS, *NESTING, *wording.FORM, *wording.MEASURES,
    *ARCHIVE, *HISTORY,
)  # fmt: skip

_REDUCED_TOPIC = 40  # words


def features(
    analysis: Analysis,
    topics: TopicModel,
    rows: Ints,
    theta: Floats,
    table: PhraseTable,
    counts: Ints,
) -> Floats:
    """`NAMES` × candidate. `counts` has the candidates' rows of the phrase table."""
    text, parts, found = analysis.text, analysis.parts, analysis.candidates
    tokens, spelling, words = text.tokens, text.spelling, text.words
    place = usage.layout(tokens, spelling, text.title_tokens)
    shares, alone = usage.surroundings(tokens, spelling, words, parts, found, place)
    own = wording.word_measures(tokens, words, parts, text.title_tokens)
    topical = wording.topical_measures(topics.phi, theta, rows, topics.reduced(_REDUCED_TOPIC)[0])
    chosen, offered = counts[:, CHOSEN], counts[:, OFFERED]
    blocks = [
        usage.prominence(parts, found, alone, place, text.title_tokens),
        shares,
        nesting(found, analysis.partner, len(text)),
        wording.form(tokens, spelling, words, parts, found, analysis.partner),
        wording.over_words(own, parts.role, found),
        wording.over_words(topical, parts.role, found),
        np.minimum(table.rarity(counts[:, FOUND]), 5),
        counts[:, FOUND] == 0,
        np.full(len(counts), (counts[:, FOUND] > 0).sum() / max(len(counts), 1)),
        chosen > 0,
        np.log1p(chosen),
        chosen / (offered + 1),
        np.log1p(offered - chosen),
    ]
    return np.ascontiguousarray(np.column_stack(blocks).T, np.float32)
