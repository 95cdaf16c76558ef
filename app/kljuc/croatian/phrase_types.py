"""The types of phrases. A `name` is of an event, a work, a product or a law."""

from typing import Literal, get_args

# Those of names come first, in the order of the gazetteer's hints.
PhraseType = Literal["person", "place", "organisation", "name", "concept"]
PHRASE_TYPES: tuple[PhraseType, ...] = get_args(PhraseType)
CONCEPT = PHRASE_TYPES.index("concept")
