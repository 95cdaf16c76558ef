"""A model as the two files of format 2: JSON lists and plain arrays. Nothing is pickled.

Words and phrases are stored as text. Their keys are derived data; see `rekeying.py`.
"""

import io
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from kljuc.croatian.names.gazetteer import MOST_PROMINENT, Hint, Listing
from kljuc.keyphrases.features.table import NAMES
from kljuc.keyphrases.forest import Forest, Splits
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.phrase_keys import analyser_version
from kljuc.keyphrases.phrase_table import PhraseTable
from kljuc.models.rekeying import rekey, text_keys
from kljuc.support.zips import open_zip
from kljuc.topics.model import TopicModel

ARRAYS, LISTS = "arrays.npz", "lists.json"
MOST_BYTES = 1_000_000_000  # unpacked


class Contents(NamedTuple):
    """The two files, parsed but not yet checked."""

    lists: dict[str, Any]
    arrays: dict[str, Any]


def encode(model: Model) -> dict[str, bytes]:
    topics, table, ranker = model.topics, model.phrases, model.ranker
    arrays = io.BytesIO()
    np.savez_compressed(
        arrays,
        phi=topics.phi,
        phrase_counts=table.counts,
        phrase_is_name=table.is_name,
        phrase_keys=table.keys,
        text_keys=text_keys(table.phrases),
        **ranker.splits._asdict(),
    )
    rows = table.rows(np.array(list(table.tags), np.int64)).tolist()
    lists = {
        "words": list(topics.words),
        "documents": table.documents,
        "phrases": list(table.phrases),
        "tags": sorted(zip(rows, table.tags.values(), strict=True)),  # by row of `phrases`
        "names": list(model.names),
        "features": ranker.features,
        "bias": ranker.bias,
    }
    return {ARRAYS: arrays.getvalue(), LISTS: json.dumps(lists).encode()}


def parse(files: Mapping[str, bytes]) -> Contents:
    open_zip(io.BytesIO(files[ARRAYS]), MOST_BYTES).close()
    arrays = dict(np.load(io.BytesIO(files[ARRAYS]), allow_pickle=False))
    return Contents(json.loads(files[LISTS]), arrays)


def decode(contents: Contents, analyser: str) -> Model:
    """`analyser` is the version that made the stored keys. Compiled loops check no bounds, so
    shapes and indices are checked here."""
    lists, arrays = contents

    def array(name: str, kind: type, *shape: int) -> Any:
        found = arrays[name]
        fits = all(wanted in (size, -1) for size, wanted in zip(found.shape, shape, strict=True))
        if not (fits and np.isfinite(found).all()):
            raise ValueError(f"{name} has the wrong shape or is not finite")
        return np.ascontiguousarray(found, kind)

    splits = Splits.of(array(name, np.float64, len(arrays["feature"])) for name in Splits._fields)
    if unknown := set(lists["features"]) - set(NAMES):
        raise ValueError(f"its ranker needs the feature {min(unknown)}: upgrade Ključ")
    phi = array("phi", np.float32, len(lists["words"]), -1)
    if not phi.size or phi.min() <= 0:
        raise ValueError("phi is not a table of probabilities")
    phrases = list(map(str, lists["phrases"]))
    keys = array("phrase_keys", np.int64, len(phrases))
    table = PhraseTable(
        int(lists["documents"]),
        phrases,
        keys,
        array("phrase_counts", np.int32, len(phrases), 3),
        array("phrase_is_name", np.bool_, len(phrases)),
        {keys.item(row): str(tag) for row, tag in lists["tags"]},
    )
    if analyser != analyser_version():
        table = rekey(table, array("text_keys", np.int64, len(phrases)))
    return Model(
        TopicModel(list(map(str, lists["words"])), phi),
        table,
        Forest(tuple(lists["features"]), float(lists["bias"]), splits).over(NAMES),
        [_listing(*name) for name in lists.get("names", ())],
    )


def _listing(spelling: str, hint: int, prominence: int) -> Listing:
    if not (isinstance(spelling, str) and 0 <= prominence <= MOST_PROMINENT):
        raise ValueError("one of its names is not a listing")
    return Listing(" ".join(spelling.split()), Hint(hint).value, int(prominence))
