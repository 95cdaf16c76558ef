"""Put Apertium's readings in place of the built-in tagger's."""

from collections.abc import Mapping
from dataclasses import replace
from os.path import commonprefix

from kljuc.arrays.hashing import word_keys
from kljuc.language.alphabet import plain
from kljuc.language.grammar import Pos, Tag
from kljuc.language.lexicon import Kind
from kljuc.language.tagged import Edit, TaggedText, split_number


def overruled(text: TaggedText, readings: Mapping[int, tuple[str, Tag]], tagger: str) -> TaggedText:
    """`readings` has a lemma and a tag for some of the tokens. Changes `text.words`."""
    words, edits = text.words, list(text.edits)
    keys = word_keys([plain(lemma.lower()) for lemma, _ in readings.values()])
    for (token, (lemma, tag)), key in zip(readings.items(), keys, strict=True):
        word, ending = (split_number(own.lower())[0] for own in (text.surface(token), lemma))
        shared = len(commonprefix([word, ending]))
        if key != words.lemma[token]:
            known = Kind.NAME if tag.pos == Pos.PROPN else Kind.UNINFLECTED
            words.kinds[token] = 0 if tag.pos == Pos.X else known
        for column, value in zip(words, (*tag, len(word) - shared, len(edits), key), strict=False):
            column[token] = value
        edits.append(Edit(0, len(word) - shared, ending[shared:]))
    return replace(text, edits=edits, tagger=tagger)
