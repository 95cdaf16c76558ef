"""Features of the words around a candidate's mentions. Each is a share of those mentions."""

from kljuc.croatian.grammar import Case, Number, Pos
from kljuc.croatian.roles import CONTENT_ROLES, Role
from kljuc.croatian.tagged import agree
from kljuc.kernels.jit import inner
from kljuc.keyphrases.features.declaration import Why, per_mention
from kljuc.keyphrases.features.doc import Doc, Mention
from kljuc.text.tokenizer import Shape

_QUOTES = tuple(map(ord, "\"'„“”»«"))
_BRACKET, _COMMA = map(ord, "(,")


@per_mention(Why.STANDS_ALONE)
def alone(doc: Doc, mention: Mention) -> bool:
    return bool(doc.mentions.alone[mention.number])


@per_mention(Why.STANDS_ALONE)
def modified(doc: Doc, mention: Mention) -> bool:
    """An adjective before it agrees with it."""
    adjective = mention.has_left and doc.features.role[mention.left] == Role.ADJECTIVE
    return bool(adjective and agree(doc.morphology, mention.left, mention.noun))


@per_mention(Why.STANDS_ALONE)
def governs(doc: Doc, mention: Mention) -> bool:
    """A genitive follows it."""
    nominal = mention.has_right and doc.features.role[mention.right] in CONTENT_ROLES
    return bool(nominal and doc.morphology.case[mention.right] == Case.GEN)


@per_mention(Why.STANDS_ALONE)
def governed(doc: Doc, mention: Mention) -> bool:
    """It is a genitive after a noun."""
    after_noun = mention.has_left and doc.features.role[mention.left] == Role.NOUN
    return bool(after_noun and doc.morphology.case[mention.noun] == Case.GEN)


@per_mention(Why.STANDS_ALONE)
def after_preposition(doc: Doc, mention: Mention) -> bool:
    return bool(mention.has_left and doc.morphology.pos[mention.left] == Pos.ADP)


@per_mention(Why.NAME)
def beside_name(doc: Doc, mention: Mention) -> bool:
    after_name = mention.has_left and doc.features.capital[mention.left]
    return bool(after_name or (mention.has_right and doc.features.capital[mention.right]))


@per_mention(Why.STANDS_ALONE)
def before_verb(doc: Doc, mention: Mention) -> bool:
    return bool(mention.has_right and doc.morphology.pos[mention.right] in (Pos.VERB, Pos.AUX))


@per_mention(Why.STANDS_ALONE)
def nominative(doc: Doc, mention: Mention) -> bool:
    return bool(doc.morphology.case[mention.noun] == Case.NOM)


@per_mention(Why.STANDS_ALONE)
def genitive(doc: Doc, mention: Mention) -> bool:
    return bool(doc.morphology.case[mention.noun] == Case.GEN)


@per_mention(Why.STANDS_ALONE)
def accusative(doc: Doc, mention: Mention) -> bool:
    return bool(doc.morphology.case[mention.noun] == Case.ACC)


@per_mention(Why.STANDS_ALONE)
def plural(doc: Doc, mention: Mention) -> bool:
    return bool(doc.morphology.number[mention.noun] == Number.PLUR)


@per_mention(Why.NAME)
def capital(doc: Doc, mention: Mention) -> bool:
    return bool(doc.features.capital[mention.start])


@per_mention(Why.NAME)
def proper(doc: Doc, mention: Mention) -> bool:
    return bool(doc.morphology.pos[mention.noun] == Pos.PROPN)


@per_mention(Why.NAME)
def short_form(doc: Doc, mention: Mention) -> bool:
    """It is short for the full name, as a surname is."""
    return mention.end - mention.start < mention.candidate.end - mention.candidate.start


@per_mention(Why.STANDS_ALONE)
def quoted(doc: Doc, mention: Mention) -> bool:
    return _left_mark(doc, mention) in _QUOTES and _right_mark(doc, mention) in _QUOTES


@per_mention(Why.STANDS_ALONE)
def bracketed(doc: Doc, mention: Mention) -> bool:
    """It follows a bracket, or an abbreviation such as `engl.` or `tzv.` (so-called)."""
    abbreviation = mention.has_left and doc.tokens.shape[mention.left] == Shape.ABBREVIATION
    return bool(abbreviation or _left_mark(doc, mention) == _BRACKET)


@per_mention(Why.STANDS_ALONE)
def before_bracket(doc: Doc, mention: Mention) -> bool:
    return _right_mark(doc, mention) == _BRACKET


@per_mention(Why.STANDS_ALONE)
def listed(doc: Doc, mention: Mention) -> bool:
    coordinated = mention.has_left and doc.morphology.pos[mention.left] == Pos.CCONJ
    return bool(coordinated or _right_mark(doc, mention) == _COMMA)


@per_mention(Why.STANDS_ALONE)
def after_number(doc: Doc, mention: Mention) -> bool:
    ordinal = doc.tokens.shape[mention.left] == Shape.ORDINAL
    return bool(mention.has_left and (ordinal or doc.morphology.pos[mention.left] == Pos.NUM))


@per_mention(Why.HEADING)
def in_heading(doc: Doc, mention: Mention) -> bool:
    return bool(doc.layout.in_heading[mention.start])


@per_mention(Why.HEADING)
def is_heading(doc: Doc, mention: Mention) -> bool:
    ends_line = doc.mentions.alone[mention.number] and not mention.has_right
    return bool(ends_line and doc.layout.in_heading[mention.start])


@per_mention(Why.STANDS_ALONE)
def opens_sentence(doc: Doc, mention: Mention) -> bool:
    return not mention.has_left


@inner
def _left_mark(doc: Doc, mention: Mention) -> int:
    """The first character of the token before it in its sentence, or 0."""
    return int(doc.spelling.letters[doc.tokens.start[mention.left]] * mention.has_left)


@inner
def _right_mark(doc: Doc, mention: Mention) -> int:
    return int(doc.spelling.letters[doc.tokens.start[mention.right]] * mention.has_right)
