"""A model version as a folder or a zip file: a manifest, and the files that it vouches for."""

import json
import shutil
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile

from kljuc.errors import BadModelError, InvalidInputError
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.phrase_keys import analyser_version
from kljuc.models.files import ARRAYS, LISTS, MOST_BYTES, decode, encode, parse
from kljuc.models.manifest import FORMAT, Lineage, Manifest
from kljuc.models.upgrades import FORMAT_1_ANALYSER, upgrade
from kljuc.support.resources import packaged
from kljuc.support.zips import open_zip

MANIFEST = "manifest.json"
FILES = (ARRAYS, LISTS, MANIFEST)
_UNREADABLE = (
    OSError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    OverflowError,
    BadZipFile,
)


def shipped_folder() -> Path:
    return next(packaged("models_store").glob(f"*/{MANIFEST}")).parent


@dataclass(frozen=True)
class Bundle:
    """An immutable model version, as `kljuc.train` returns it and `kljuc.load` takes it."""

    manifest: Manifest
    model: Model = field(repr=False)
    files: Mapping[str, bytes] = field(repr=False)

    @property
    def version(self) -> str:
        return self.manifest.version

    @property
    def is_trained(self) -> bool:
        """On a user's documents, unlike a model that a release ships."""
        return self.manifest.parent is not None

    @classmethod
    def seal(cls, model: Model, lineage: Lineage) -> Bundle:
        """Make a new version. It is named by a hash of its content, so the same training gives the
        same version."""
        files = encode(model)
        checksums = {name: sha256(data).hexdigest() for name, data in files.items()}
        manifest = Manifest(
            **dict(lineage),
            format=FORMAT,
            analyser=analyser_version(),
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
            if path.suffix.lower() == ".zip":
                draft = Path(shutil.make_archive(str(draft), "zip", draft))
            draft.replace(path)

    @classmethod
    def open(cls, path: Path) -> Bundle:
        """Read a folder or a `.zip` file."""
        if not path.exists():
            raise BadModelError(f"model {path} does not exist")

        def read_file(name: str) -> bytes:
            if not path.is_file():
                return (path / name).read_bytes()
            with path.open("rb") as file, open_zip(file, MOST_BYTES) as archive:
                return archive.read(name)

        return cls.read(read_file, str(path))

    @classmethod
    def read(cls, read_file: Callable[[str], bytes], label: str) -> Bundle:
        """Read the files by their names, and check them. `label` is what errors call the model."""
        try:
            manifest = read_manifest(described := read_file(MANIFEST), label)
            files = {name: read_file(name) for name in (ARRAYS, LISTS)}
            for name, data in files.items():
                if sha256(data).hexdigest() != manifest.checksums[name]:
                    raise BadModelError(f"model {label} is damaged: {name} fails its checksum")
            contents = upgrade(parse(files), manifest.format)
            model = decode(contents, manifest.analyser or FORMAT_1_ANALYSER)
            return cls(manifest, model, files | {MANIFEST: described})
        except FileNotFoundError as error:
            raise BadModelError(f"model {label} is not a whole bundle: {error}") from error
        except _UNREADABLE as error:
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
