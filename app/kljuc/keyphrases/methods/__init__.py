"""The extraction methods. Each is a function from a `Task` to a `Ranking`.

`METHODS` declares them for every front end. It imports none, so that `kljuc --help` can read it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal


@dataclass(frozen=True)
class MethodSpec:
    summary: str
    function: str  # `module:name`, within this package
    deduplicate: bool = True  # drop the phrases that add nothing to better ones
    supervised: bool = False  # it uses the model's ranker, and so has seen some documents' tags
    uses_encoder: bool = False  # so it may be missing, is slow, and takes every core
    parameters: Sequence[str] = ()  # the fields of `Options` that apply only where listed
    reduced_topic: int | None = None  # the default `n`, which only a topic method has
    sweep: Mapping[str, Sequence[float]] = field(default_factory=dict)  # what the console offers


# The methods other than the first two are references, and list phrases as their authors do.
METHODS = {
    "ranker": MethodSpec(
        "Boosted trees and a small network over each phrase's features",
        "ranker:ranker",
        supervised=True,
    ),
    "neural": MethodSpec(
        "The ranker, with a pretrained encoder that reads the text: better and slower",
        "ranker:neural",
        supervised=True,
        uses_encoder=True,
    ),
    "single-topic": MethodSpec(
        "Words of the text's best topic, grown into phrases",
        "single_topic:single_topic",
        deduplicate=False,
        parameters=("n", "genitive", "t1", "t2"),
        reduced_topic=20,
        sweep={"n": (10, 20, 40), "t2_quantiles": (0, 0.2, 0.4, 0.6, 0.8)},
    ),
    "multi-topic": MethodSpec(
        "Words of any topic, grown into phrases",
        "multi_topic:multi_topic",
        deduplicate=False,
        parameters=("n", "genitive"),
        reduced_topic=40,
        sweep={"n": (5, 10, 20, 40)},
    ),
    "tfidf": MethodSpec("Noun phrases by TF-IDF", "baselines:tfidf", deduplicate=False),
    "first-phrases": MethodSpec(
        "Noun phrases by first mention", "baselines:first_phrases", deduplicate=False
    ),
}

if TYPE_CHECKING:
    MethodName = str
else:
    MethodName = Literal[*METHODS]


def methods_with(parameter: str) -> list[str]:
    return [name for name, method in METHODS.items() if parameter in method.parameters]
