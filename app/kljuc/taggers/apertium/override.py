"""Put Apertium's readings in place of the built-in tagger's."""

from collections.abc import Mapping
from dataclasses import replace
from os.path import commonprefix

from kljuc.croatian.grammar import Msd, Pos
from kljuc.croatian.lemmas import Edit, split_number
from kljuc.croatian.lexicon import LexemeFlags
from kljuc.croatian.tagged import TaggedText
from kljuc.text.alphabet import plain_keys


def override_tags(
    text: TaggedText, readings: Mapping[int, tuple[str, Msd]], tagger: str
) -> TaggedText:
    """The text with these lemmas and MSDs, given by token. Changes `text.morphology` in place."""
    morphology, edits = text.morphology, list(text.edits)
    keys = plain_keys(lemma for lemma, _ in readings.values())
    for (token, (lemma, msd)), key in zip(readings.items(), keys, strict=True):
        word, ending = (split_number(form.lower())[0] for form in (text.surface(token), lemma))
        shared = len(commonprefix([word, ending]))
        if key != morphology.lemma[token]:
            known = LexemeFlags.NAME if msd.pos == Pos.PROPN else LexemeFlags.UNINFLECTED
            morphology.flags[token] = 0 if msd.pos == Pos.X else known
        values = {**msd._asdict(), "strip": len(word) - shared, "edit": len(edits), "lemma": key}
        for name, value in values.items():
            getattr(morphology, name)[token] = value
        edits.append(Edit(0, len(word) - shared, ending[shared:]))
    return replace(text, edits=edits, tagger=tagger)
