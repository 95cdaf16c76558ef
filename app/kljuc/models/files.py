"""A model as the two files of format 2: JSON lists and plain arrays. Nothing is pickled.

Words and phrases are stored as text. Their keys are derived data; see `rekeying.py`.
"""

import io
import json
from collections.abc import Mapping

import numpy as np

from kljuc.croatian.names.gazetteer import MOST_PROMINENT, Hint, Listing
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.phrase_keys import analyser_version
from kljuc.keyphrases.phrase_table import CHOSEN, OFFERED, PhraseTable
from kljuc.models.contents import Contents, number
from kljuc.models.ranker_files import ranker_contents, read_ranker
from kljuc.models.rekeying import rekey, text_keys
from kljuc.models.subject_files import read_subjects, subject_contents
from kljuc.support.zips import open_zip
from kljuc.topics.model import TopicModel

ARRAYS, LISTS = "arrays.npz", "lists.json"
MOST_BYTES = 1_000_000_000  # unpacked


def encode(model: Model) -> dict[str, bytes]:
    topics, table, ranker = model.topics, model.phrases, ranker_contents(model.ranker)
    arrays, subjects = io.BytesIO(), subject_contents(model.subjects)
    np.savez_compressed(
        arrays,
        phi=topics.phi,
        word_stems=topics.stems,
        phrase_counts=table.counts,
        phrase_is_name=table.is_name,
        phrase_keys=table.keys,
        text_keys=text_keys(table.phrases),
        **ranker.arrays,
        **subjects.arrays,
    )
    rows = table.rows(np.array(list(table.tags), np.int64)).tolist()
    lists = {
        "words": list(topics.words),
        "documents": table.documents,
        "phrases": list(table.phrases),
        "tags": sorted(zip(rows, table.tags.values(), strict=True)),  # by row of `phrases`
        "names": list(model.names),
        **ranker.lists,
        **subjects.lists,
    }
    return {ARRAYS: arrays.getvalue(), LISTS: json.dumps(lists).encode()}


def parse(files: Mapping[str, bytes]) -> Contents:
    open_zip(io.BytesIO(files[ARRAYS]), MOST_BYTES).close()
    arrays = dict(np.load(io.BytesIO(files[ARRAYS]), allow_pickle=False))
    return Contents(json.loads(files[LISTS]), arrays)


def decode(contents: Contents, analyser: str) -> Model:
    """`analyser` is the version that made the stored keys."""
    lists, array = contents.lists, contents.array
    phi = array("phi", np.float32, len(lists["words"]), -1)
    if not phi.size or not 0 < phi.min() <= phi.max() <= 1:
        raise ValueError("phi is not a table of probabilities")
    stems = array("word_stems", np.int64, -1)[: len(phi)]
    phrases = list(map(str, lists["phrases"]))
    keys = array("phrase_keys", np.int64, len(phrases))
    documents = int(number(lists["documents"], "documents", least=0))
    counts = array("phrase_counts", np.int32, len(phrases), 3).clip(0, documents)
    counts[:, OFFERED] = counts[:, OFFERED].clip(counts[:, CHOSEN])
    table = PhraseTable(
        documents,
        phrases,
        keys,
        counts,
        array("phrase_is_name", np.bool_, len(phrases)),
        {keys.item(row): str(tag) for row, tag in lists["tags"]},
    )
    if analyser != analyser_version():
        table = rekey(table, array("text_keys", np.int64, len(phrases)))
    return Model(
        TopicModel(list(map(str, lists["words"])), phi, stems),
        table,
        read_ranker(contents),
        [_listing(*name) for name in lists.get("names", ())],
        read_subjects(contents),
    )


def _listing(spelling: str, hint: int, prominence: int) -> Listing:
    if not (isinstance(spelling, str) and 0 <= prominence <= MOST_PROMINENT):
        raise ValueError("one of its names is not a listing")
    return Listing(" ".join(spelling.split()), Hint(hint).value, int(prominence))
