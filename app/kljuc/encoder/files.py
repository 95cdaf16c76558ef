"""Where the encoder's files are. Only `download` ever uses the network."""

import os
from importlib.util import find_spec
from pathlib import Path

from kljuc.errors import InvalidInputError, UnavailableError

REPOSITORY = "FacebookAI/xlm-roberta-base"
REVISION = "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089"
FILES = ("config.json", "model.safetensors", "tokenizer.json")

_LIBRARIES = ("torch", "transformers")
_HOW_TO_GET_IT = f"run `kljuc models download`, or set KLJUC_ENCODER to a folder with {REPOSITORY}"


class NoEncoderError(InvalidInputError):
    """The `neural` extra or the encoder's files are missing."""


def encoder_folder() -> Path:
    """The folder in `KLJUC_ENCODER`, or else the pinned revision in the model hub's cache."""
    _check_extra()
    chosen = os.environ.get("KLJUC_ENCODER")
    folder = Path(chosen).expanduser() if chosen else _cached()
    missing = [name for name in FILES if not (folder and (folder / name).is_file())]
    if folder and not missing:
        return folder
    if chosen:
        raise NoEncoderError(f"the neural method needs {missing[0]} in the folder KLJUC_ENCODER")
    raise NoEncoderError(f"the neural method needs its encoder: {_HOW_TO_GET_IT}")


def has_encoder() -> bool:
    try:
        encoder_folder()
    except NoEncoderError:
        return False
    return True


def download() -> Path:
    """Fetch the pinned revision into the model hub's cache, unless it is there."""
    _check_extra()
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(REPOSITORY, revision=REVISION, allow_patterns=list(FILES)))
    except Exception as error:  # the hub's client raises those of several libraries
        raise UnavailableError(f"{REPOSITORY} cannot be downloaded: {error}") from error


def _check_extra() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise NoEncoderError(
            "the neural method needs an extra: run `pip install '.[neural]'` in Ključ's folder, "
            f"and then {_HOW_TO_GET_IT}"
        )


def _cached() -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(REPOSITORY, FILES[0], revision=REVISION)
    return Path(path).parent if isinstance(path, str) else None
