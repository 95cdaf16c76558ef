"""Features of how a text uses each candidate: how often, where, and among which words."""

import numpy as np

from kljuc.arrays.hashing import MISSING
from kljuc.arrays.kernel import Floats, Ints, step
from kljuc.arrays.logarithm import log
from kljuc.keyphrases.candidates import Candidates, Parts, mentions_of
from kljuc.keyphrases.roles import Role
from kljuc.language.grammar import Case, Number, Pos
from kljuc.language.lines import Break
from kljuc.language.tagged import Words, agree
from kljuc.language.tokens import Shape, Spelling, Tokens

_LONGEST_HEADING = 10  # tokens
_QUOTES = tuple(map(ord, "\"'„“”»«"))
_OPEN, _COMMA = map(ord, "(,")

SURROUNDINGS = (
    "alone", "modified", "governs", "governed", "after_preposition", "beside_name", "before_verb",
    "nominative", "genitive", "accusative", "plural", "capital", "proper", "short_form",
    "quoted", "bracketed", "before_bracket", "listed", "after_number", "in_heading", "is_heading",
    "opens_sentence",
)  # fmt: skip
PROMINENCE = (
    "count", "count_alone", "density", "count_share", "count_once", "first", "first_share",
    "first_alone", "first_in_text", "last_share", "spread", "in_title", "title_start", "in_lead",
    "early_count", "late_count", "paragraphs", "headings", "left_variety", "right_variety",
    "text_length", "has_title",
)  # fmt: skip


@step
def layout(tokens: Tokens, title_tokens: int) -> Ints:
    """Per token: its sentence and its paragraph, counted from 1 after the title, and whether
    that paragraph is a heading."""
    size = len(tokens.start)
    place = np.zeros((size, 3), np.int64)
    sentence = paragraph = start = 0
    for token in range(title_tokens, size):
        sentence += tokens.before[token] >= Break.SENTENCE
        if tokens.before[token] == Break.PARAGRAPH:
            paragraph, start = paragraph + 1, token
        place[token, 0], place[token, 1] = sentence, paragraph
        if token + 1 == size or tokens.before[token + 1] == Break.PARAGRAPH:
            heading = token - start < _LONGEST_HEADING and tokens.shape[token] != Shape.MARK
            place[start : token + 1, 2] = heading
    return place


@step
def surroundings(
    tokens: Tokens,
    spelling: Spelling,
    words: Words,
    parts: Parts,
    found: Candidates,
    place: Ints,
    shares: Floats,
) -> Ints:
    """Each trait's share of a candidate's mentions. Returns whether each mention stands alone."""
    alone = np.empty(len(found.start), np.uint8)
    role, size = parts.role, len(parts.role)
    for candidate in range(len(found.key)):
        first, stop = found.bounds[candidate], found.bounds[candidate + 1]
        share = 1 / (stop - first)
        for mention in range(first, stop):
            start, end = found.start[mention], found.end[mention]
            # At a sentence's edge, a mention stands in for its own missing neighbour.
            has_left = tokens.before[start] == Break.NONE
            has_right = end < size and tokens.before[end] == Break.NONE
            left, right, head = start - has_left, end - 1 + has_right, start
            while role[head] != Role.NOUN and head < end - 1:
                head += 1
            left_role, right_role = role[left] * has_left, role[right] * has_right
            left_mark = spelling.letters[tokens.start[left]] * has_left
            right_mark = spelling.letters[tokens.start[right]] * has_right
            right_word = Role.NOUN <= right_role <= Role.ADJECTIVE
            modified = left_role == Role.ADJECTIVE and agree(words, left, head)
            governs = right_word and words.case[right] == Case.GEN
            governed = left_role == Role.NOUN and words.case[head] == Case.GEN
            alone[mention] = not (Role.NOUN <= left_role <= Role.ADJECTIVE or right_word)
            traits = (
                alone[mention] == 1,
                modified,
                governs,
                governed,
                has_left and words.pos[left] == Pos.ADP,
                (has_left and parts.capital[left]) or (has_right and parts.capital[right]),
                has_right and (words.pos[right] == Pos.VERB or words.pos[right] == Pos.AUX),
                words.case[head] == Case.NOM,
                words.case[head] == Case.GEN,
                words.case[head] == Case.ACC,
                words.number[head] == Number.PLUR,
                parts.capital[start],
                words.pos[head] == Pos.PROPN,
                end - start < found.end[first] - found.start[first],
                left_mark in _QUOTES and right_mark in _QUOTES,
                left_mark == _OPEN or (has_left and tokens.shape[left] == Shape.ABBREVIATION),
                right_mark == _OPEN,
                right_mark == _COMMA or (has_left and words.pos[left] == Pos.CCONJ),
                has_left and (words.pos[left] == Pos.NUM or tokens.shape[left] == Shape.ORDINAL),
                place[start, 2] == 1,
                place[start, 2] == 1 and alone[mention] == 1 and not has_right,
                not has_left,
            )
            for column, trait in enumerate(traits):
                shares[candidate, column] += trait * share
    return alone


@step
def prominence(
    stems: Ints, found: Candidates, alone: Ints, place: Ints, title: int, table: Floats
) -> None:
    size, counts = len(stems), np.diff(found.bounds)
    most = counts.max() if len(counts) else 1
    seen_beside = np.full((2, size + 1), MISSING, np.int32)  # the last is for the text's edge
    for candidate, count in enumerate(counts):
        first = first_alone = first_in_text = size
        last = lone = early = late = lead = paragraphs = headings = lefts = rights = tenths = 0
        paragraph = -1
        for mention in mentions_of(found, candidate):
            start = found.start[mention]
            first, last, lone = min(first, start), max(last, start), lone + alone[mention]
            first_alone = min(first_alone, start if alone[mention] else size)
            first_in_text = min(first_in_text, start if start >= title else size)
            lead += 1 <= place[start, 0] <= 2
            early += start < max(150, size // 12)
            late += start > 0.85 * size
            headings += place[start, 2]
            paragraphs += place[start, 1] != paragraph
            paragraph, tenths = place[start, 1], tenths | 1 << (10 * start // size)
            end = found.end[mention]
            left, right = stems[start - 1] if start else size, stems[end] if end < size else size
            lefts += seen_beside[0, left] != candidate
            rights += seen_beside[1, right] != candidate
            seen_beside[0, left] = seen_beside[1, right] = candidate
        spread = 0
        for tenth in range(10):
            spread += tenths >> tenth & 1
        values = (
            log(count),
            log(1 + lone),
            log(count) - log(size),
            count / most,
            1.0 * (count == 1),
            log(1 + first),
            first / size,
            log(1 + first_alone),
            log(1 + first_in_text - title),
            last / size,
            spread / 10,
            1.0 * (first < title),
            1.0 * (first < min(title, 2)),
            1.0 * (lead > 0),
            log(1 + early),
            log(1 + late),
            log(paragraphs),
            log(1 + headings),
            lefts / count,
            rights / count,
            log(size),
            1.0 * (title > 0),
        )
        for column, value in enumerate(values):
            table[candidate, column] = value
