"""What an evaluation run is asked to do."""

from math import prod
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, FailFast, Field, model_validator

from kljuc.evaluation.lenient import ANY_VOTE, OVER_FIVE_OF_EIGHT
from kljuc.keyphrases.methods import METHODS, MethodName, methods_with
from kljuc.keyphrases.options import Options, Share, VocabularyMode
from kljuc.support.validation import checked
from kljuc.topics.options import TopicOptions

Setting = Literal["test-only", "held-out", "combined"]
Count = Annotated[int, Field(ge=1, le=32_000)]
Counts = Annotated[tuple[Count, ...], FailFast()]
Shares = Annotated[tuple[Share, ...], FailFast()]


class Sweep(BaseModel):
    """Every combination of these values is a point."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    topics: Counts = ()
    n: Counts = ()
    t1: Shares = ()
    t2: Shares = ()
    t2_quantiles: Shares = Field((), description="t2 at these quantiles of φ·θ")

    @property
    def size(self) -> int:
        axes = (self.topics, self.n, self.t1, self.t2 + self.t2_quantiles)
        return prod(len(axis) or 1 for axis in axes)


class Plan(TopicOptions):
    """With a `setting`, the run trains its own topics by `engine`, `topics` and `seed`."""

    method: MethodName | None = Field(
        None, description="ranker; in a setting or sweep, single-topic"
    )
    n: Count | None = None
    t1: Share = 0
    t2: Share = 0
    genitive: bool = True
    subjects: bool = Field(True, description="Merge the subjects into each list, by their scores")
    vocabulary_mode: VocabularyMode = "only"
    setting: Setting | None = None
    sweep: Sweep | None = None
    precision_share: Share = ANY_VOTE
    recall_share: Share = OVER_FIVE_OF_EIGHT

    @property
    def chosen_method(self) -> MethodName:
        return self.method or ("single-topic" if self.setting or self.sweep else "ranker")

    @property
    def shares(self) -> tuple[float, float]:
        return self.precision_share, self.recall_share

    def options(self, **changes: float | None) -> Options:
        """The extraction options. A topic method is scored on all its phrases, others on ten."""
        method = self.chosen_method
        given = self.model_dump(include={"n", "t1", "t2", "genitive", "vocabulary_mode"})
        top_k = None if METHODS[method].reduced_topic else 10
        return checked(Options, given | changes | {"method": method, "top_k": top_k})

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        sweep, method = self.sweep or Sweep(), self.chosen_method
        self.options()
        if not self.setting and (
            sweep.topics or self.topics or self.seed or self.engine != "gibbs"
        ):
            raise ValueError("engine, topics and seed need a setting")
        if self.sweep and method not in (sweepable := methods_with("n")):
            raise ValueError(f"sweep applies only to {' and '.join(sweepable)}")
        if (sweep.t1 or sweep.t2 or sweep.t2_quantiles) and method not in methods_with("t1"):
            raise ValueError(f"t1 and t2 apply only to {' and '.join(methods_with('t1'))}")
        return self
