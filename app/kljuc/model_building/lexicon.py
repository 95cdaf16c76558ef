"""Learn the lexicon: work out each lemma's flags from the forms that word lists give it."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from os.path import commonprefix

import numpy as np
import wordfreq

from kljuc.croatian.grammar import Gender, Msd, Pos
from kljuc.croatian.lexicon import COMMON_WORD, ENDING, LexemeFlags, Lexicon, ending_key
from kljuc.croatian.names.gazetteer import Hint
from kljuc.kernels.hashing import word_keys
from kljuc.kernels.perfect_hash import build_perfect_hash
from kljuc.model_building.name_lists import Listed
from kljuc.model_building.people import personal_names
from kljuc.model_building.treebank import Sentence
from kljuc.model_building.word_lists import LATIN, Paradigms, WordLists, grouped
from kljuc.text.alphabet import plain

_DERIVED = re.compile("(?:ov|ev|in|[sšč]k)(?:.?|ih|ima?|o[jgm].?)$")
_INFINITIVE = re.compile("(?:[aeiurs]ti|[aior]ći|[rs]eći)$")
_NOUNS = {Gender.MASC: LexemeFlags.MASC, Gender.FEM: LexemeFlags.FEM, Gender.NEUT: LexemeFlags.NEUT}
_OTHERS = {
    Pos.PROPN: LexemeFlags.NAME,
    Pos.ADJ: LexemeFlags.ADJ,
    Pos.VERB: LexemeFlags.VERB,
    Pos.ADV: LexemeFlags.UNINFLECTED,
}
_USES_TO_LEARN = 5  # rarer words of the training text stay unknown, so that guessing is learnt
_TOWN = 1_500  # people; the names of smaller places are too often something else


def flags_of(msd: Msd, lemma: str) -> int:
    """The bits of which a lemma needs one in order to have this tag."""
    if msd.pos == Pos.ADJ and _INFINITIVE.search(lemma):
        return LexemeFlags.VERB  # a participle
    if msd.pos == Pos.PROPN and msd.gender == Gender.MASC:
        return LexemeFlags.NAME | LexemeFlags.ENGLISH  # `Wall Streetu`
    if msd.pos == Pos.NOUN:
        return _NOUNS.get(msd.gender, LexemeFlags.MASC)
    return LexemeFlags.ENGLISH if msd.pos == Pos.X else _OTHERS.get(msd.pos, 0)


def learn_lexicon(
    words: WordLists,
    names: Iterable[Listed],
    sentences: Sequence[Sentence],
    name_kinds: Callable[[list[str]], list[int]],
) -> Lexicon:
    def lemmatize(form: str) -> str:
        return words.lemmas(form)[-1]

    standard, listed = words.standard, words.listed
    uses, known_forms = wordfreq.get_frequency_dict("sh"), words.forms
    preferred = grouped(known_forms | set(filter(LATIN.fullmatch, uses)), lemmatize)

    named = [*personal_names(), *_name_words(names, words.is_common)]
    flags: dict[str, int] = defaultdict(int)

    def learn(lemma: str, kind: int) -> None:
        flags[plain(lemma.lower())] |= kind | (
            LexemeFlags.ACCENTED if kind and not lemma.isascii() else 0
        )

    for paradigms, source in (
        (standard, LexemeFlags.STANDARD),
        (listed, 0),
        (preferred, LexemeFlags.PREFERRED),
    ):
        for lemma, forms in paradigms.items():
            if source == LexemeFlags.PREFERRED and lemma not in known_forms and lemma not in uses:
                continue  # a wrong guess, such as `parametr`
            if source == LexemeFlags.PREFERRED and forms.isdisjoint(known_forms) and len(forms) < 3:
                continue  # an unknown word, which the lemmatiser leaves as it is
            found = paradigm_flags(lemma, forms)
            if source == LexemeFlags.PREFERRED and (lemma not in forms or len(forms) < 3):
                found &= LexemeFlags.ADJ
            if not found and source != LexemeFlags.PREFERRED and len(forms) == 1:
                found = LexemeFlags.UNINFLECTED
            learn(lemma, found | source)
    for lemma, kind in chain(_hidden_nouns(known_forms, uses), _flags_in_use(sentences), named):
        learn(lemma, kind)
    for word in wordfreq.top_n_list("en", 20_000):
        if word.isalpha() and len(word) > 1:
            flags[word] |= LexemeFlags.ENGLISH if _mostly_english(word) else 0

    # A frequent word that no dictionary has in lower case is likely a name.
    unlisted = grouped((w.title() for w in uses if w not in known_forms and w.isalpha()), lemmatize)
    capitalised = {*unlisted, *(lemma for lemma in (*standard, *listed) if lemma.istitle())}
    sure = {name for name, _ in named}
    stems = sure | {name[:-2] + name[-1] for name in sure if name[-2] == "a"}
    inflected = {stem + ending for stem in stems for ending in ("a", "u", "om", "em")}
    doubtful = {name for name in unlisted if _seems_inflected(name.lower(), uses)}
    likely = sorted(capitalised - sure - inflected - (doubtful - {*standard, *listed}))
    for name, kind in zip(likely, name_kinds(likely), strict=True):
        learn(name, kind and kind | LexemeFlags.NAME)
    for lemma, spellings in Counter(map(plain, {lemma.lower() for lemma in standard})).items():
        if spellings > 1 and flags[lemma] & COMMON_WORD:
            flags[lemma] |= LexemeFlags.DISTINCT

    lemmas = sorted(lemma for lemma, bits in flags.items() if bits and lemma.isascii())
    frequency = _frequencies(uses, (standard, listed, preferred, unlisted))
    endings = Counter(
        ending_key(int(kind), int(key))
        for lemma, key in zip(lemmas, word_keys([lemma[-ENDING:] for lemma in lemmas]), strict=True)
        for kind in (*_NOUNS.values(), *_OTHERS.values())
        if flags[lemma] & kind
    )
    rows, order = build_perfect_hash(word_keys(lemmas))
    ending_rows, ending_order = build_perfect_hash(np.array(list(endings)))
    return Lexicon(
        rows,
        np.array([*(flags[lemma] for lemma in lemmas), 0], np.int32)[order],
        np.array([*(frequency.get(lemma, 0) for lemma in lemmas), 0], np.uint8)[order],
        ending_rows,
        np.array([*(count.bit_length() for count in endings.values()), 0], np.uint8)[ending_order],
    )


def _name_words(
    names: Iterable[Listed], is_common: Callable[[str], bool]
) -> Iterator[tuple[str, int]]:
    """Towns, and the given names and surnames of listed people. An ordinary word must be that of
    several."""
    bearers: Counter[tuple[str, int]] = Counter()
    for name, hint, population in set(names):
        words = name.split()
        if hint == Hint.PLACE and population >= _TOWN and name.isalpha():
            yield name, LexemeFlags.PLACE | LexemeFlags.NAME
        elif hint == Hint.PERSON and len(words) == 2 and "".join(words).isalpha():
            bearers.update(zip(words, (LexemeFlags.GIVEN, LexemeFlags.SURNAME), strict=True))
    for (word, kind), count in bearers.items():
        if count > 2 * is_common(word) and len(word) > 2:
            yield word, kind | LexemeFlags.NAME


def paradigm_flags(lemma: str, forms: set[str]) -> int:
    """What a lemma's forms show it to be."""
    # The spelling checker files possessive and -ski adjectives under the noun that they come from.
    inflections = {
        form
        for form in forms
        if not _DERIVED.search(form, max(len(commonprefix([form, lemma])) - 1, 0))
    }

    def has(*endings: str) -> bool:
        return any(form.endswith(endings) and form != lemma for form in inflections)

    fleeting = LexemeFlags.FLEETING if lemma[-2:-1] == "a" and lemma + "u" not in forms else 0
    if lemma.isupper():
        return LexemeFlags.ACRONYM | LexemeFlags.NAME
    if lemma.endswith(("ti", "ći")) and has("la", "li", "mo", "ju"):
        return LexemeFlags.VERB
    if has("ih") and has("oj", "og", "eg") and not lemma.endswith("a"):
        return LexemeFlags.ADJ
    if lemma[0].isupper():
        return LexemeFlags.NAME
    if lemma.endswith("a") and has("e", "u", "om") and not has("og"):
        return LexemeFlags.FEM
    if lemma.endswith("e") and has("ama"):
        return LexemeFlags.FEM
    if lemma.endswith(("o", "e")) and has("a", "u", "ima"):
        return LexemeFlags.MASC if lemma.endswith(("io", "ao")) else LexemeFlags.NEUT
    if lemma.endswith(tuple("aeiou")):
        return LexemeFlags.MASC if has("ja", "ju") else 0
    if has("om", "em", "u") and has("a") and not (has("ju", "ću") and not has("om", "em")):
        return LexemeFlags.MASC | fleeting
    return LexemeFlags.FEM if has("i") else 0


def _hidden_nouns(forms: set[str], uses: dict[str, float]) -> Iterator[tuple[str, int]]:
    """The spelling checker has no entry for `kraljica` or `gorivo`, since it accepts them as
    forms of `kralj` and `goriv`."""

    def used(stem: str, *endings: str) -> float:
        return sum(uses.get(stem + ending, 0) for ending in endings)

    for word in sorted(filter(str.islower, forms)):
        stem = word[:-1]
        a_stem = word.endswith("a") and stem + "ama" in forms and stem + "ati" not in forms
        if a_stem or (word.endswith("ost") and word[:-2] + "šću" in forms):
            yield word, LexemeFlags.FEM
        elif word.endswith(("o", "e")) and stem + "ima" in forms and len(stem) > 3:
            as_other = used(stem, "", "i", "ih", "og", "oj", "eg", "e" if word[-1] == "o" else "o")
            if min(used(word, ""), used(stem, "a")) > 5 * as_other:
                yield word, LexemeFlags.NEUT


def _flags_in_use(sentences: Sequence[Sentence]) -> Iterator[tuple[str, int]]:
    words = [word for sentence in sentences for word in sentence if word.lemma]
    lemmas = Counter(str(word.lemma).lower() for word in words)
    capitals = Counter(str(word.lemma).lower() for word in words if str(word.lemma).isupper())
    uses = Counter((str(word.lemma).lower(), flags_of(word.msd, str(word.lemma))) for word in words)
    for (lemma, kind), count in uses.items():
        if count >= max(_USES_TO_LEARN, lemmas[lemma] / 50):
            acronym = kind == LexemeFlags.NAME and len(lemma) > 1 and capitals[lemma] > count / 2
            yield lemma, kind | (LexemeFlags.ACRONYM if acronym else 0)


def _seems_inflected(name: str, uses: dict[str, float]) -> bool:
    """Such as `streeta`, beside a `street` that is in use; or a lemma that nobody writes."""
    root = re.sub("(?:[aeiu]|[oe]m)$", "", name)
    rivals = [uses.get(other, 0) for other in (root, root + "o", root.removesuffix("j"))]
    return name not in uses or (root != name and max(rivals) > uses[name] / 2)


def _mostly_english(word: str) -> bool:
    return bool(wordfreq.zipf_frequency(word, "en") > wordfreq.zipf_frequency(word, "sh") + 0.5)


def _frequencies(uses: dict[str, float], sources: Iterable[Paradigms]) -> dict[str, int]:
    forms_of: Paradigms = defaultdict(set)
    for paradigms in sources:
        for lemma, forms in paradigms.items():
            forms_of[plain(lemma.lower())] |= uses.keys() & map(str.lower, forms)
    frequencies = {}
    for lemma, forms in forms_of.items():
        # A lemma that is hardly used as it stands owes its count to another word's forms.
        itself = max((uses[form] for form in forms if plain(form) == lemma), default=1e-7)
        if total := min(math.fsum(uses[form] for form in forms), 100 * itself):
            frequencies[lemma] = round(10 * math.log10(1e9 * total))
    return frequencies
