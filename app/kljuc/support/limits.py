"""The sizes past which input is refused."""

from dataclasses import dataclass

from kljuc.errors import TooLargeError


@dataclass(frozen=True)
class Limits:
    """The defaults. The service reads each from a setting, such as `KLJUC_MAX_TOPICS`."""

    max_document_characters: int = 2_000_000
    max_batch_documents: int = 1_000
    max_request_bytes: int = 32_000_000
    max_corpus_bytes: int = 2_000_000_000
    max_topics: int = 1_000
    max_sweep_points: int = 500
    max_queued_jobs: int = 100


def check_document_size(text: str, title: str, limit: int) -> None:
    if len(text) + len(title) > limit:
        raise TooLargeError(f"text: it has more than the limit of {limit:,} characters")
