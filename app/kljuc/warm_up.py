"""Run every compiled loop once, so that no user's request waits for the compiler."""

from typing import get_args

import numpy as np

from kljuc import load
from kljuc.extractor import Extractor
from kljuc.keyphrases.options import Method
from kljuc.language.builtin.advice import advice

_TEXT = "NOVE cijene goriva u Europskoj uniji (EU) objavio je ministar Marko Babić."


def warm_up(extractor: Extractor) -> None:
    for method in get_args(Method):
        extractor.extract(_TEXT, title=_TEXT, method=method, explain=True, exclude=["gorivo"])
    extractor.extract(_TEXT, vocabulary=["gorivo"])
    nothing = np.zeros(0, np.int64)
    advice(nothing, nothing, np.zeros((0, 4), np.uint8))


if __name__ == "__main__":
    warm_up(load())
