"""Apertium's stream format, such as `^radu/rad<n><mi><sg><loc>$`."""

import re
from functools import lru_cache
from typing import NamedTuple

from kljuc.croatian.grammar import Case, Gender, Msd, Number, Pos

_RESERVED = re.compile(r"[\\^$/\[\]<>@{}*#+~]")
_UNIT = re.compile(r"\\.|\^((?:\\.|[^\\/$])*)/((?:\\.|[^\\$])*+)\$", re.DOTALL)
_READING = re.compile(r"(?:^|/)([^/<\\]+)<([^/+]*)>")
_PARTS = {
    "n": Pos.NOUN, "np": Pos.PROPN, "adj": Pos.ADJ, "vblex": Pos.VERB, "adv": Pos.ADV,
    "num": Pos.NUM, "pr": Pos.ADP, "vbser": Pos.AUX, "vbmod": Pos.AUX, "vbhaver": Pos.AUX,
    "cnjcoo": Pos.CCONJ, "cnjsub": Pos.SCONJ, "prn": Pos.PRON, "part": Pos.PART, "ij": Pos.INTJ,
}  # fmt: skip
_CASES = {case.name.lower(): case for case in Case}
_GENDERS = dict.fromkeys(("m", "mi", "ma"), Gender.MASC) | {"f": Gender.FEM, "nt": Gender.NEUT}
_NUMBERS = {"sg": Number.SING, "pl": Number.PLUR}


class Unit(NamedTuple):
    surface: str
    analyses: str


def escape(text: str) -> str:
    return _RESERVED.sub(r"\\\g<0>", text)


def parse(stream: str) -> tuple[list[Unit], str]:
    """The units, and the text that the stream spells."""
    units = []

    def keep(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0][1]
        units.append(Unit(match[1].replace("\\", ""), match[2]))
        return units[-1].surface

    return units, _UNIT.sub(keep, stream)


def readings(unit: Unit) -> list[tuple[str, Msd]]:
    """Lemmas and MSDs; none for a word that Apertium does not know."""
    return list(
        dict.fromkeys((lemma, _msd(msds)) for lemma, msds in _READING.findall(unit.analyses))
    )


@lru_cache(maxsize=10_000)
def _msd(written: str) -> Msd:
    msds = written.split("><")
    return Msd(
        Pos.ADJ if "pp" in msds or "ord" in msds else _PARTS.get(msds[0], Pos.X),
        next((_CASES[msd] for msd in msds if msd in _CASES), Case.NONE),
        next((_GENDERS[msd] for msd in msds if msd in _GENDERS), Gender.NONE),
        next((_NUMBERS[msd] for msd in msds if msd in _NUMBERS), Number.NONE),
    )
