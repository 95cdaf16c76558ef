"""A model's subject index as lists and arrays."""

import numpy as np

from kljuc.croatian.phrase_types import PHRASE_TYPES
from kljuc.keyphrases.subjects.index import (
    DOCUMENT,
    GENERAL_WEIGHTS,
    ArchiveTag,
    Choice,
    SubjectIndex,
)
from kljuc.keyphrases.subjects.profiles import PROFILE, Profiles
from kljuc.models.contents import Contents, number


def subject_contents(index: SubjectIndex | None) -> Contents:
    if not index:
        return Contents({}, {})
    profiles = index.profiles
    lists = {"words": list(profiles.words), "documents": profiles.documents, "tags": index.tags}
    arrays = {
        "stems": profiles.stems,
        "spread": profiles.spread,
        "rows": profiles.rows,
        "frequencies": profiles.frequencies,
        "hashes": index.hashes,
        "choices": index.choices,
        "weights": index.weights,
    }
    return Contents({"subjects": lists}, {f"subjects.{name}": arrays[name] for name in arrays})


def read_subjects(contents: Contents) -> SubjectIndex | None:
    if not (lists := contents.lists.get("subjects")):
        return None
    words, array = list(map(str, lists["words"])), contents.array
    tags = [
        ArchiveTag(str(phrase), PHRASE_TYPES[PHRASE_TYPES.index(kind)], str(key))
        for phrase, kind, key in lists["tags"]
    ]
    rows = array("subjects.rows", np.int32, -1, PROFILE)
    spread = array("subjects.spread", np.int32, len(words))
    choices = array("subjects.choices", np.int32, -1, 3)
    ranges = (rows, len(words)), (choices, (len(rows), len(tags), len(Choice))), (spread, np.inf)
    in_order = (np.diff(choices[:, DOCUMENT]) >= 0).all()
    if not (in_order and all(((values >= 0) & (values < end)).all() for values, end in ranges)):
        raise ValueError("its subjects refer to words, documents or tags that it lacks")
    profiles = Profiles(
        words,
        array("subjects.stems", np.int64, len(words)),
        spread,
        int(number(lists["documents"], "documents", least=spread.max(initial=0))),
        rows,
        array("subjects.frequencies", np.float16, *rows.shape),
    )
    hashes = array("subjects.hashes", np.int64, len(rows), 3)
    weights = array("subjects.weights", np.float64, len(GENERAL_WEIGHTS))
    return SubjectIndex(profiles, hashes, tags, choices, weights)
