"""The nominatives that a word of a name could be a case of."""

from collections import defaultdict

from kljuc.croatian.word_lists import read_table

UNCHANGED = "="
_CONSONANTS = [*"bcčćdđfgjklmnprsštvzž", "lj", "nj"]
_SHORTEST_STEM = 2  # letters


def _read_patterns() -> dict[str, dict[str, str]]:
    """From each ending to the nominative's endings, with a label for each such change."""
    patterns: dict[str, dict[str, str]] = defaultdict(dict)
    for nominative, endings in read_table("declensions.txt", 2):
        for ending in endings.split():
            for consonant in _CONSONANTS if "C" in ending else [""]:
                old, new = (
                    part.replace("C", consonant).strip("0") for part in (ending, nominative)
                )
                patterns[old][new] = f"{ending}>{nominative}"
    return dict(patterns)


_PATTERNS = _read_patterns()
# By their last letter, the lengths that endings have.
_SIZES = {
    last: sorted({len(ending) for ending in _PATTERNS if ending[-1] == last})
    for last in {ending[-1] for ending in _PATTERNS}
}


def nominatives(word: str) -> dict[str, str]:
    """Each with the label of its change. The word itself comes first."""
    found, lower = {word: UNCHANGED}, word.lower()
    for size in _SIZES.get(lower[-1], ()):
        if size <= len(word) - _SHORTEST_STEM and (changes := _PATTERNS.get(lower[-size:])):
            stem, shouts = word[:-size], word.isupper()
            for ending, label in changes.items():
                found.setdefault(stem + (ending.upper() if shouts else ending), label)
    return found


def could_be_declined(word: str) -> bool:
    return len(nominatives(word)) > 1
