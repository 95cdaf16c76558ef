"""The settings of the service and the command line, read from `KLJUC_*` variables."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, PositiveFloat, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from kljuc.errors import InvalidInputError
from kljuc.keyphrases.methods import MethodName
from kljuc.support.limits import Limits
from kljuc.support.validation import describe
from kljuc.taggers import TaggerName
from kljuc.taggers.factory import Taggers

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


def _split(value: object) -> object:
    return value.lower().replace(",", " ").split() if isinstance(value, str) else value


def _usual_data_dir() -> Path:
    return user_data_path("kljuc")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="KLJUC_", env_ignore_empty=True, frozen=True)

    data_dir: Path = Field(default_factory=_usual_data_dir)
    database_url: str | None = None
    database_password_file: Path | None = None
    model_store: str | None = None
    takeover_seconds: PositiveFloat = 20
    job_patience_seconds: PositiveFloat = 120
    method: MethodName = "ranker"
    tagger: TaggerName = "builtin"
    apertium_url: Annotated[str, Field(pattern="^https?://")] = "http://127.0.0.1:2737"
    apertium_timeout_seconds: PositiveFloat = 2
    api_key: SecretStr | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    allowed_hosts: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)] = LOOPBACK_NAMES

    max_document_characters: PositiveInt = Limits.max_document_characters
    max_batch_documents: PositiveInt = Limits.max_batch_documents
    max_request_bytes: PositiveInt = Limits.max_request_bytes
    max_corpus_bytes: PositiveInt = Limits.max_corpus_bytes
    max_topics: PositiveInt = Limits.max_topics
    max_sweep_points: PositiveInt = Limits.max_sweep_points
    max_queued_jobs: PositiveInt = Limits.max_queued_jobs
    max_correction_characters: PositiveInt = 200_000
    max_feedback_bytes: PositiveInt = 500_000_000
    max_open_requests: PositiveInt = 64
    stall_seconds: PositiveFloat = 10

    @property
    def taggers(self) -> Taggers:
        return Taggers(self.apertium_url, self.apertium_timeout_seconds)

    @property
    def database_file(self) -> Path:
        return self.data_dir.expanduser().absolute() / "kljuc.sqlite"

    def check_data_dir(self) -> None:
        """A folder whose parent is missing is more likely a disk that is not mounted, or a slip of
        the finger, than the place for a new installation."""
        folder, is_used = self.database_file.parent, not (self.database_url and self.model_store)
        if is_used and self.data_dir != _usual_data_dir() and not folder.parent.is_dir():
            raise InvalidInputError(f"KLJUC_DATA_DIR: the folder {folder.parent} does not exist")

    @property
    def store(self) -> str:
        return self.model_store or str(self.database_file.with_name("models"))


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        named = ({**item, "loc": [f"KLJUC_{item['loc'][0]}".upper()]} for item in error.errors())
        raise InvalidInputError(describe(named)) from None
