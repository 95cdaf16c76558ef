"""Compute every declared feature for every candidate. No feature names a word or a phrase."""

import numpy as np

from kljuc.croatian.names.gazetteer import shipped_gazetteer
from kljuc.croatian.names.roots import roots
from kljuc.croatian.names.types import name_votes
from kljuc.croatian.noun_phrases import Candidates, mentions_of
from kljuc.croatian.roles import CONTENT_ROLES, Role, TokenFeatures
from kljuc.croatian.tagged import Morphology
from kljuc.kernels.jit import Floats, Ints, inner, kernel, put
from kljuc.kernels.perfect_hash import PerfectHash, slots_of
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.features import context, corpus, general, lexical, nesting, prominence, shape
from kljuc.keyphrases.features.declaration import Feature, Scope, Value, Why, combined
from kljuc.keyphrases.features.doc import (
    Candidate,
    Corpus,
    Doc,
    General,
    candidate_at,
    layout_of,
    mention_at,
    mention_stats,
    nesting_of,
    stem_stats,
    topic_fit,
)
from kljuc.keyphrases.phrase_table import FOUND, PhraseTable, inverse_document_frequency
from kljuc.keyphrases.subjects.index import Suggestions
from kljuc.keyphrases.termbase import Termbase, shipped_termbase, term_keys
from kljuc.text.tokenizer import Spelling, Tokens
from kljuc.topics.model import Mixture, TopicModel

MODULES = (prominence, context, nesting, shape, lexical, corpus, general)
FEATURES = [
    value for module in MODULES for value in vars(module).values() if isinstance(value, Feature)
]
REASONS = {name: feature.reason for feature in FEATURES for name in feature.names}
NAMES = tuple(REASONS)  # the table's columns

if len(NAMES) != sum(len(feature.names) for feature in FEATURES):
    raise TypeError("two features have the same name")


def names_for(reason: Why) -> list[str]:
    return [name for name in NAMES if REASONS[name] == reason]


def _compiled(scope: Scope) -> tuple[Value, Ints]:
    """The function that gives all values of one scope, and the first column of each."""
    features = [feature for feature in FEATURES if feature.scope == scope]
    columns = [NAMES.index(feature.names[0]) for feature in features]
    return combined(f"{scope.name.lower()}_values", features), np.array(columns, np.uint32)


_candidate_values, _CANDIDATE_COLUMNS = _compiled(Scope.CANDIDATE)
_mention_values, _MENTION_COLUMNS = _compiled(Scope.MENTION)
_word_values, _WORD_COLUMNS = _compiled(Scope.WORD)
_WIDTH = len(NAMES)
_REDUCED_TOPIC = 40  # words


def feature_table(
    analysis: Analysis,
    topics: TopicModel,
    phrases: PhraseTable,
    mixture: Mixture | None = None,
    suggestions: Suggestions | None = None,
    counts: Ints | None = None,
    termbase: Termbase | None = None,
) -> Floats:
    """Candidate × `NAMES`. Give the text's topic `mixture` if it is known already, and the
    `suggestions` of a tagged archive. Training gives `counts`, the candidates' rows of the phrase
    table, and a `termbase` without this text."""
    text, (reduced, _) = analysis.text, topics.reduced(_REDUCED_TOPIC)
    rows, theta = mixture or topics.mixture(text)
    gazetteer, root = shipped_gazetteer(), roots(text.tokens, text.spelling)
    return _feature_table(
        text.tokens,
        text.spelling,
        text.morphology,
        text.title_tokens,
        analysis.features,
        analysis.candidates,
        analysis.acronym_pair,
        (topics.phi, theta, rows, reduced),
        phrases.look_up(analysis.candidates.key) if counts is None else counts,
        phrases.documents,
        suggestions.votes
        if suggestions
        else np.zeros((len(analysis.candidates.key), 2), np.float32),
        _general(
            root,
            analysis.candidates,
            termbase or shipped_termbase(),
            gazetteer.slots,
            gazetteer.prominence,
        ),
        name_votes(analysis.names, analysis.candidates),
    )


@kernel
def _general(
    root: Ints, candidates: Candidates, termbase: Termbase, names: PerfectHash, prominence: Ints
) -> General:
    keys = term_keys(root, candidates)
    return General(
        termbase.entries[slots_of(termbase.slots, keys)],
        termbase.entries[slots_of(termbase.slots, root)],
        prominence[slots_of(names, keys)],
    )


@kernel
def _feature_table(
    tokens: Tokens,
    spelling: Spelling,
    morphology: Morphology,
    title_tokens: int,
    features: TokenFeatures,
    candidates: Candidates,
    acronym_pair: Ints,
    topics: tuple[Floats, Floats, Ints, Ints],
    counts: Ints,
    documents: int,
    similar: Floats,
    known: General,
    votes: Floats,
) -> Floats:
    size, stems = len(tokens.start), stem_stats(features.stem)
    familiarity = np.count_nonzero(counts[:, FOUND]) / max(len(counts), 1)
    most_mentions = np.diff(candidates.bounds).max() if len(counts) else 1
    doc = Doc(
        tokens=tokens,
        spelling=spelling,
        morphology=morphology,
        features=features,
        size=size,
        title_tokens=title_tokens,
        candidates=candidates,
        most_mentions=most_mentions,
        acronym_pair=acronym_pair,
        layout=layout_of(tokens, title_tokens),
        stems=stems,
        mentions=mention_stats(tokens, features.role, stems.number, candidates),
        nesting=nesting_of(candidates, size),
        topics=topic_fit(*topics),
        corpus=Corpus(counts, inverse_document_frequency(documents, counts), familiarity, similar),
        general=known,
        name_votes=votes,
    )
    table = np.zeros((len(counts), _WIDTH), np.float32)
    _fill(doc, np.zeros((size, len(_WORD_COLUMNS)), np.float32), table)
    return table


@inner
def _fill(doc: Doc, by_token: Floats, table: Floats) -> None:
    """Both tables start as zeros. `by_token` is room for the values of the word features."""
    for token, role in enumerate(doc.features.role):
        if role in CONTENT_ROLES:
            put(by_token[token], _word_values(doc, token))
    for number, row in enumerate(table):
        candidate = candidate_at(doc, number)
        for feature, value in enumerate(_candidate_values(doc, candidate)):
            row[_CANDIDATE_COLUMNS[feature]] = value
        share = 1 / candidate.mentions
        for mention in mentions_of(doc.candidates, number):
            values = _mention_values(doc, mention_at(doc, candidate, mention))
            for feature, value in enumerate(values):
                row[_MENTION_COLUMNS[feature]] += value * share
        _aggregate_words(by_token, doc.features.role, candidate, row)


@inner
def _aggregate_words(by_token: Floats, role: Ints, candidate: Candidate, row: Floats) -> None:
    """Write each word feature's `AGGREGATES` over the candidate, but for its links and numbers."""
    for feature, column in enumerate(_WORD_COLUMNS):
        row[column] = row[column + 1] = row[column + 2] = by_token[candidate.start, feature]
    words = 1
    for token in range(candidate.start + 1, candidate.end):
        if role[token] not in (Role.LINK, Role.NUMBER):
            words += 1
            for feature, column in enumerate(_WORD_COLUMNS):
                value = by_token[token, feature]
                row[column] = min(row[column], value)
                row[column + 1] += value
                row[column + 2] = max(row[column + 2], value)
    for column in _WORD_COLUMNS:
        row[column + 1] /= words
