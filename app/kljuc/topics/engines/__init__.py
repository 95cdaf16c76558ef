"""The engines that fit topics. Each is a module with `train(corpus, topics, seed, progress)`.

`ENGINES` declares them. It imports none, since each brings a heavy library.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal


@dataclass(frozen=True)
class EngineSpec:
    summary: str
    dense: bool = False  # its memory grows with documents × words, so it takes only small corpora
    extra: str | None = None  # the library that it needs, where a plain install lacks it


# By the name of its module.
ENGINES = {
    "gibbs": EngineSpec("LDA by collapsed Gibbs sampling"),
    "variational": EngineSpec("LDA by online variational Bayes", extra="gensim"),
    "pmm": EngineSpec("A partial membership model over words, for research", dense=True),
    "gmm": EngineSpec("A Gaussian mixture over words, for research", dense=True),
}

if TYPE_CHECKING:
    EngineName = str
else:
    EngineName = Literal[*ENGINES]
