"""Run every compiled loop once, so that no user's request waits for the compiler."""

from typing import get_args

from kljuc.extractor import Extractor
from kljuc.keyphrases.options import Method

_TEXT = "NOVE cijene goriva u Europskoj uniji (EU) objavio je ministar Marko Babić."


def warm_up(extractor: Extractor) -> None:
    for method in get_args(Method):
        extractor.extract(_TEXT, title=_TEXT, method=method, explain=True, exclude=["gorivo"])
    extractor.extract(_TEXT, vocabulary=["gorivo"])
