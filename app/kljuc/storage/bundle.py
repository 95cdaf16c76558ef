"""A model version as files: a JSON manifest, JSON lists and plain arrays. Nothing is pickled."""

import io
import json
import shutil
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from kljuc.documents.zips import open_zip
from kljuc.errors import BadModelError, InvalidInputError
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.phrase_table import PhraseTable
from kljuc.keyphrases.ranker.features import NAMES
from kljuc.keyphrases.ranker.forest import Forest, Splits
from kljuc.resources import packaged
from kljuc.storage.manifest import FORMAT, Lineage, Manifest
from kljuc.topics.model import TopicModel

MANIFEST = "manifest.json"
_ARRAYS, _LISTS = "arrays.npz", "lists.json"
FILES = (_ARRAYS, _LISTS, MANIFEST)
_MOST_BYTES = 1_000_000_000  # unpacked


def shipped_folder() -> Path:
    return next(packaged("models_store").glob(f"*/{MANIFEST}")).parent


@dataclass(frozen=True)
class Bundle:
    manifest: Manifest
    model: Model
    files: Mapping[str, bytes] = field(repr=False)

    @property
    def version(self) -> str:
        return self.manifest.version

    @classmethod
    def seal(cls, model: Model, lineage: Lineage) -> "Bundle":
        """The version is a hash of the content, so the same training gives the same version."""
        files = _encode(model)
        checksums = {name: sha256(data).hexdigest() for name, data in files.items()}
        manifest = Manifest(
            **dict(lineage),
            format=FORMAT,
            version=_version(checksums, lineage.corpus_hash, lineage.parent),
            created=datetime.now(UTC).replace(microsecond=0),
            checksums=checksums,
        )
        return cls(manifest, model, files | {MANIFEST: manifest.model_dump_json(indent=1).encode()})

    def save(self, path: str | Path) -> None:
        """Write a new folder or `.zip` file, which appears whole or not at all."""
        path = Path(path)
        if path.is_file() or (path.is_dir() and any(path.iterdir())):
            raise InvalidInputError(f"{path} exists and is not empty")
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, "bundle")
            draft.mkdir()
            for name, data in self.files.items():
                (draft / name).write_bytes(data)
            if path.suffix == ".zip":
                draft = Path(shutil.make_archive(str(draft), "zip", draft))
            draft.replace(path)

    @classmethod
    def open(cls, path: Path) -> "Bundle":
        def read_file(name: str) -> bytes:
            if not path.is_file():
                return (path / name).read_bytes()
            with path.open("rb") as file, open_zip(file, _MOST_BYTES) as archive:
                return archive.read(name)

        return cls.read(read_file, str(path))

    @classmethod
    def read(cls, read_file: Callable[[str], bytes], label: str) -> "Bundle":
        try:
            manifest = read_manifest(described := read_file(MANIFEST), label)
            files = {name: read_file(name) for name in (_ARRAYS, _LISTS)}
            for name, data in files.items():
                if sha256(data).hexdigest() != manifest.checksums[name]:
                    raise BadModelError(f"model {label} is damaged: {name} fails its checksum")
            return cls(manifest, _decode(files), files | {MANIFEST: described})
        except FileNotFoundError as error:
            raise BadModelError(f"model {label} is not a whole bundle: {error}") from error
        except (OSError, ValueError, LookupError, TypeError, BadZipFile) as error:
            raise BadModelError(f"model {label} cannot be read: {error}") from error


def read_manifest(data: bytes, label: str) -> Manifest:
    try:
        fields = json.loads(data)
        if fields["format"] > FORMAT:
            raise BadModelError(
                f"model {label} has format {fields['format']}, and this release reads up to "
                f"{FORMAT}: upgrade Ključ"
            )
        manifest = Manifest.model_validate(fields)
    except (ValueError, LookupError, TypeError) as error:
        raise BadModelError(f"model {label} is damaged: {MANIFEST} cannot be read") from error
    if manifest.version != _version(manifest.checksums, manifest.corpus_hash, manifest.parent):
        raise BadModelError(f"model {label} is damaged: its version does not match its content")
    return manifest


def _version(*content: object) -> str:
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]


def _encode(model: Model) -> dict[str, bytes]:
    topics, phrases, ranker = model.topics, model.phrases, model.ranker
    arrays = io.BytesIO()
    np.savez_compressed(
        arrays,
        phi=topics.phi,
        phrase_keys=phrases.keys,
        phrase_counts=phrases.counts,
        name_keys=phrases.names,
        **ranker.splits._asdict(),
    )
    lists = {
        "words": list(topics.words),
        "documents": phrases.documents,
        "tags": list(phrases.tags.items()),
        "features": ranker.features,
        "bias": ranker.bias,
    }
    return {_ARRAYS: arrays.getvalue(), _LISTS: json.dumps(lists).encode()}


def _decode(files: dict[str, bytes]) -> Model:
    """Compiled loops check no bounds, so shapes and indices are checked here."""
    lists = json.loads(files[_LISTS])
    open_zip(io.BytesIO(files[_ARRAYS]), _MOST_BYTES).close()
    arrays = dict(np.load(io.BytesIO(files[_ARRAYS]), allow_pickle=False))

    def array(name: str, kind: type, *shape: int) -> Any:
        found = arrays[name]
        fits = all(wanted in (size, -1) for size, wanted in zip(found.shape, shape, strict=True))
        if not (fits and np.isfinite(found).all()):
            raise ValueError(f"{name} has the wrong shape or is not finite")
        return np.ascontiguousarray(found, kind)

    keys, size = array("phrase_keys", np.int64, -1), len(arrays["feature"])
    splits = Splits.of(array(name, np.float64, size) for name in Splits._fields)
    phi = array("phi", np.float32, len(lists["words"]), -1)
    if not phi.size or phi.min() <= 0:
        raise ValueError("phi is not a table of probabilities")
    return Model(
        TopicModel(list(map(str, lists["words"])), phi),
        PhraseTable(
            int(lists["documents"]),
            keys,
            array("phrase_counts", np.int32, len(keys) + 1, 3),
            array("name_keys", np.int64, -1),
            {int(key): str(tag) for key, tag in lists["tags"]},
        ),
        Forest(tuple(lists["features"]), float(lists["bias"]), splits).over(NAMES),
    )
