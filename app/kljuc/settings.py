"""The settings of the service and the command line, read from `KLJUC_*` variables."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, PositiveInt, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from kljuc.errors import InvalidInputError
from kljuc.limits import Limits
from kljuc.validation import describe

TaggerName = Literal["builtin"]
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


def _split(value: object) -> object:
    return value.lower().replace(",", " ").split() if isinstance(value, str) else value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="KLJUC_", env_ignore_empty=True, frozen=True)

    data_dir: Path = Field(default_factory=lambda: user_data_path("kljuc"))
    tagger: TaggerName = "builtin"
    allowed_hosts: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)] = LOOPBACK_NAMES

    max_document_characters: PositiveInt = Limits.max_document_characters
    max_batch_documents: PositiveInt = Limits.max_batch_documents
    max_request_bytes: PositiveInt = Limits.max_request_bytes
    max_corpus_bytes: PositiveInt = Limits.max_corpus_bytes


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        named = ({**item, "loc": [f"KLJUC_{item['loc'][0]}".upper()]} for item in error.errors())
        raise InvalidInputError(describe(named)) from None
