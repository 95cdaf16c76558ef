"""How the words of a person's name decline together."""

from collections.abc import Mapping, Sequence

_VOWELS = tuple("aeiou")
_FAR_MORE = 3  # degrees of prominence
# The ending of a given name in -a, and that of a man's surname in the same case.
_SAME_CASE = {"e": "a", "i": "u", "u": "a"}


def could_decline_to(name: Sequence[str], written: Sequence[str], given: Mapping[str, int]) -> bool:
    """Whether a full name could be the nominative of what is written. `given` has the prominence
    of given names. All words are folded."""
    surname_stays = name[-1] == written[-1] and not written[-1].endswith(_VOWELS)
    pairs = list(zip(name[:-1], written[:-1], strict=True))
    # Only a woman's name declines without its surname: `Ivana Horvat` is no case of `Ivan Horvat`.
    if surname_stays and any(word != form and not word.endswith("a") for word, form in pairs):
        return False
    # A man's names take an ending together: `Hajdaša Dončića`.
    ending = written[-1].removeprefix(name[-1])
    if ending in ("a", "u") and any(word == form and word.endswith(ending) for word, form in pairs):
        return False
    # Someone is called `Ane`, but far more often it is a case of `Ana`.
    first, last_letter = written[0], written[0][-1]
    may_be_a_case = last_letter in _SAME_CASE and (
        surname_stays or ending == _SAME_CASE[last_letter]
    )
    usual = given.get(first[:-1] + "a", 0) >= given.get(first, 0) + _FAR_MORE
    return not (name[0] == first and may_be_a_case and usual)
