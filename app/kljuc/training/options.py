"""The options of a training."""

from pydantic import Field

from kljuc.topics.options import TopicOptions


class TrainingOptions(TopicOptions):
    head: bool = Field(True, description="Refit the neural method too, if its encoder is installed")
