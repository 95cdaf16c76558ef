"""All of the ranker's features, side by side. None of them names a word or a phrase."""

import numpy as np

from kljuc.arrays.hashing import group
from kljuc.arrays.kernel import Floats, Ints, kernel, put, step
from kljuc.arrays.logarithm import log
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.candidates import Candidates, Parts
from kljuc.keyphrases.phrase_table import CHOSEN, FOUND, OFFERED, PhraseTable, rarity
from kljuc.keyphrases.ranker import usage, wording
from kljuc.keyphrases.ranker.nesting import NESTING, nesting
from kljuc.language.tagged import Words
from kljuc.language.tokens import Spelling, Tokens
from kljuc.topics.model import TopicModel

ARCHIVE = ("rarity", "unseen", "familiarity")
HISTORY = ("ever_chosen", "times_chosen", "choice_rate", "times_passed")
NAMES = (
    *usage.PROMINENCE, *usage.SURROUNDINGS, *NESTING, *wording.FORM, *wording.MEASURES,
    *ARCHIVE, *HISTORY,
)  # fmt: skip

_WIDTH = len(NAMES)
_SURROUNDINGS, _NESTING, _FORM, _MEASURES, _ARCHIVE = (
    NAMES.index(block[0])
    for block in (usage.SURROUNDINGS, NESTING, wording.FORM, wording.MEASURES, ARCHIVE)
)
_REDUCED_TOPIC = 40  # words


def features(
    analysis: Analysis,
    topics: TopicModel,
    rows: Ints,
    theta: Floats,
    table: PhraseTable,
    counts: Ints,
) -> Floats:
    """Candidate × `NAMES`. `counts` has the candidates' rows of the phrase table."""
    text, (reduced, _) = analysis.text, topics.reduced(_REDUCED_TOPIC)
    return _features(
        text.tokens,
        text.spelling,
        text.words,
        text.title_tokens,
        *analysis[1:],
        (topics.phi, theta, rows, reduced),
        counts,
        table.documents,
    )


@kernel
def _features(
    tokens: Tokens,
    spelling: Spelling,
    words: Words,
    title: int,
    parts: Parts,
    found: Candidates,
    partner: Ints,
    topics: tuple[Floats, Floats, Ints, Ints],
    counts: Ints,
    documents: int,
) -> Floats:
    """Each step fills in its own columns of a table of zeros."""
    table = np.zeros((len(found.key), _WIDTH), np.float32)
    place = usage.layout(tokens, title)
    alone = usage.surroundings(
        tokens, spelling, words, parts, found, place, table[:, _SURROUNDINGS:]
    )
    stems, firsts = group(parts.stem)
    usage.prominence(stems, found, alone, place, title, table)
    nesting(found, partner, len(parts.stem), table[:, _NESTING:])
    wording.form(tokens, spelling, words, parts, found, partner, table[:, _FORM:])
    measures = wording.word_measures(tokens, words, parts, stems, firsts, title)
    wording.add_topical_measures(*topics, measures)
    wording.over_words(measures, parts.role, found, table[:, _MEASURES:])
    _archive(counts, documents, table[:, _ARCHIVE:])
    return table


@step
def _archive(counts: Ints, documents: int, table: Floats) -> None:
    """`ARCHIVE` and `HISTORY`."""
    seen = counts[:, FOUND]
    rare, familiarity = rarity(documents, counts), (seen > 0).sum() / max(len(seen), 1)
    for candidate, row in enumerate(table):
        chosen, offered = counts[candidate, CHOSEN], counts[candidate, OFFERED]
        history = chosen > 0, log(1 + chosen), chosen / (offered + 1), log(1 + offered - chosen)
        put(row, (min(rare[candidate], 5), seen[candidate] == 0, familiarity, *history))
