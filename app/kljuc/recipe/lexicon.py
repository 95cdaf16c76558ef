"""Learn the lexicon: work out each lemma's kinds from the forms that word lists give it."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from os.path import commonprefix
from pathlib import Path

import numpy as np
import wordfreq
from lemmagen3 import Lemmatizer
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from spylls.hunspell import Dictionary

from kljuc.arrays.fixed_index import fix
from kljuc.arrays.hashing import word_keys
from kljuc.language.alphabet import plain
from kljuc.language.grammar import Gender, Pos, Tag
from kljuc.language.lexicon import COMMON_WORD, ENDING, Kind, Lexicon, ending_key
from kljuc.recipe.people import listed_names
from kljuc.recipe.treebank import Sentence

Paradigms = dict[str, set[str]]

_LATIN = re.compile(r"[a-zčćšžđ]+(-[a-zčćšžđ]+)?", re.IGNORECASE)
_DERIVED = re.compile("(?:ov|ev|in|[sšč]k)(?:.?|ih|ima?|o[jgm].?)$")
_INFINITIVE = re.compile("(?:[aeiurs]ti|[aior]ći|[rs]eći)$")
_NOUNS = {Gender.MASC: Kind.MASC, Gender.FEM: Kind.FEM, Gender.NEUT: Kind.NEUT}
_OTHERS = {Pos.PROPN: Kind.NAME, Pos.ADJ: Kind.ADJ, Pos.VERB: Kind.VERB, Pos.ADV: Kind.UNINFLECTED}
_USES_TO_LEARN = 3  # rarer words of the training text stay unknown, so that guessing is learnt


def kind_of(tag: Tag, lemma: str) -> int:
    """The bits of which a lemma needs one in order to have this tag."""
    if tag.pos == Pos.ADJ and _INFINITIVE.search(lemma):
        return Kind.VERB  # a participle
    if tag.pos == Pos.PROPN and tag.gender == Gender.MASC:
        return Kind.NAME | Kind.ENGLISH  # `Wall Streetu`
    if tag.pos == Pos.NOUN:
        return _NOUNS.get(tag.gender, Kind.MASC)
    return Kind.ENGLISH if tag.pos == Pos.X else _OTHERS.get(tag.pos, 0)


def learn_lexicon(
    hunspell: Path, sentences: Sequence[Sentence], name_kinds: Callable[[list[str]], list[int]]
) -> Lexicon:
    standard, listed = _hunspell_paradigms(hunspell), _simplemma_paradigms()
    lemmatize = Lemmatizer("hr").lemmatize
    uses = wordfreq.get_frequency_dict("sh")
    known_forms = set().union(*standard.values(), *listed.values())
    preferred = _grouped(known_forms | set(filter(_LATIN.fullmatch, uses)), lemmatize)

    named = list(listed_names())
    kinds: dict[str, int] = defaultdict(int)

    def learn(lemma: str, kind: int) -> None:
        kinds[plain(lemma.lower())] |= kind | (Kind.ACCENTED if kind and not lemma.isascii() else 0)

    for paradigms, source in ((standard, Kind.STANDARD), (listed, 0), (preferred, Kind.PREFERRED)):
        for lemma, forms in paradigms.items():
            if source == Kind.PREFERRED and lemma not in known_forms and lemma not in uses:
                continue  # a wrong guess, such as `parametr`
            if source == Kind.PREFERRED and forms.isdisjoint(known_forms) and len(forms) < 3:
                continue  # an unknown word, which the lemmatiser leaves as it is
            found = _paradigm_kinds(lemma, forms)
            if source == Kind.PREFERRED and (lemma not in forms or len(forms) < 3):
                found &= Kind.ADJ
            if not found and source != Kind.PREFERRED and len(forms) == 1:
                found = Kind.UNINFLECTED
            learn(lemma, found | source)
    for lemma, kind in chain(_hidden_nouns(known_forms, uses), _kinds_in_use(sentences), named):
        learn(lemma, kind)
    for word in wordfreq.top_n_list("en", 20_000):
        if word.isalpha() and len(word) > 1:
            kinds[word] |= Kind.ENGLISH if _mostly_english(word) else 0

    # A frequent word that no dictionary has in lower case is likely a name.
    unlisted = _grouped(
        (w.title() for w in uses if w not in known_forms and w.isalpha()), lemmatize
    )
    capitalised = {*unlisted, *(lemma for lemma in (*standard, *listed) if lemma.istitle())}
    sure = {name for name, _ in named}
    stems = sure | {name[:-2] + name[-1] for name in sure if name[-2] == "a"}
    inflected = {stem + ending for stem in stems for ending in ("a", "u", "om", "em")}
    doubtful = {name for name in unlisted if _seems_inflected(name.lower(), uses)}
    names = sorted(capitalised - sure - inflected - (doubtful - {*standard, *listed}))
    for name, kind in zip(names, name_kinds(names), strict=True):
        learn(name, kind and kind | Kind.NAME)
    for lemma, spellings in Counter(map(plain, {lemma.lower() for lemma in standard})).items():
        if spellings > 1 and kinds[lemma] & COMMON_WORD:
            kinds[lemma] |= Kind.DISTINCT

    lemmas = sorted(lemma for lemma, bits in kinds.items() if bits and lemma.isascii())
    frequency = _frequencies(uses, (standard, listed, preferred, unlisted))
    endings = Counter(
        ending_key(int(kind), int(key))
        for lemma, key in zip(lemmas, word_keys([lemma[-ENDING:] for lemma in lemmas]), strict=True)
        for kind in (*_NOUNS.values(), *_OTHERS.values())
        if kinds[lemma] & kind
    )
    rows, order = fix(word_keys(lemmas))
    ending_rows, ending_order = fix(np.array(list(endings)))
    return Lexicon(
        rows,
        np.array([*(kinds[lemma] for lemma in lemmas), 0], np.int32)[order],
        np.array([*(frequency.get(lemma, 0) for lemma in lemmas), 0], np.uint8)[order],
        ending_rows,
        np.array([*(count.bit_length() for count in endings.values()), 0], np.uint8)[ending_order],
    )


def _hunspell_paradigms(path: Path) -> Paradigms:
    dictionary = Dictionary.from_files(str(path))
    paradigms: Paradigms = defaultdict(set)
    for word in dictionary.dic.words:
        paradigms[word.stem].add(word.stem)
        for suffix in (rule for flag in word.flags for rule in dictionary.aff.SFX.get(flag, ())):
            if suffix.cond_regexp.search(word.stem):
                paradigms[word.stem].add(word.stem.removesuffix(suffix.strip) + suffix.add)
    return paradigms


def _simplemma_paradigms() -> Paradigms:
    lemmas = DefaultDictionaryFactory().get_dictionary("hbs")
    return _grouped(filter(_LATIN.fullmatch, lemmas), lemmas.__getitem__)


def _grouped(forms: Iterable[str], lemmatize: Callable[[str], str]) -> Paradigms:
    paradigms: Paradigms = defaultdict(set)
    for form in forms:
        paradigms[lemmatize(form)].add(form)
    return paradigms


def _paradigm_kinds(lemma: str, forms: set[str]) -> int:
    # The spelling checker files possessive and -ski adjectives under the noun that they come from.
    own = {
        form
        for form in forms
        if not _DERIVED.search(form, max(len(commonprefix([form, lemma])) - 1, 0))
    }

    def has(*endings: str) -> bool:
        return any(form.endswith(endings) and form != lemma for form in own)

    fleeting = Kind.FLEETING if lemma[-2:-1] == "a" and lemma + "u" not in forms else 0
    if lemma.isupper():
        return Kind.ACRONYM | Kind.NAME
    if lemma.endswith(("ti", "ći")) and has("la", "li", "mo", "ju"):
        return Kind.VERB
    if has("ih") and has("oj", "og", "eg") and not lemma.endswith("a"):
        return Kind.ADJ
    if lemma[0].isupper():
        return Kind.NAME
    if lemma.endswith("a") and has("e", "u", "om") and not has("og"):
        return Kind.FEM
    if lemma.endswith("e") and has("ama"):
        return Kind.FEM
    if lemma.endswith(("o", "e")) and has("a", "u", "ima"):
        return Kind.MASC if lemma.endswith(("io", "ao")) else Kind.NEUT
    if lemma.endswith(tuple("aeiou")):
        return Kind.MASC if has("ja", "ju") else 0
    if has("om", "em", "u") and has("a") and not (has("ju", "ću") and not has("om", "em")):
        return Kind.MASC | fleeting
    return Kind.FEM if has("i") else 0


def _hidden_nouns(forms: set[str], uses: dict[str, float]) -> Iterator[tuple[str, int]]:
    """The spelling checker has no entry for `kraljica` or `gorivo`, since it accepts them as
    forms of `kralj` and `goriv`."""

    def used(stem: str, *endings: str) -> float:
        return sum(uses.get(stem + ending, 0) for ending in endings)

    for word in sorted(filter(str.islower, forms)):
        stem = word[:-1]
        a_stem = word.endswith("a") and stem + "ama" in forms and stem + "ati" not in forms
        if a_stem or (word.endswith("ost") and word[:-2] + "šću" in forms):
            yield word, Kind.FEM
        elif word.endswith(("o", "e")) and stem + "ima" in forms and len(stem) > 3:
            as_other = used(stem, "", "i", "ih", "og", "oj", "eg", "e" if word[-1] == "o" else "o")
            if min(used(word, ""), used(stem, "a")) > 5 * as_other:
                yield word, Kind.NEUT


def _kinds_in_use(sentences: Sequence[Sentence]) -> Iterator[tuple[str, int]]:
    words = [word for sentence in sentences for word in sentence if word.lemma]
    lemmas = Counter(str(word.lemma).lower() for word in words)
    capitals = Counter(str(word.lemma).lower() for word in words if str(word.lemma).isupper())
    uses = Counter((str(word.lemma).lower(), kind_of(word.tag, str(word.lemma))) for word in words)
    for (lemma, kind), count in uses.items():
        if count >= max(_USES_TO_LEARN, lemmas[lemma] / 50):
            acronym = kind == Kind.NAME and len(lemma) > 1 and capitals[lemma] > count / 2
            yield lemma, kind | (Kind.ACRONYM if acronym else 0)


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
