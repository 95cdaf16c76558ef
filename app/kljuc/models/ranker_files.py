"""A model's ranker as lists and arrays. Each part's arrays have its name before their own."""

from typing import Any

import numpy as np

from kljuc.encoder import WIDTH
from kljuc.keyphrases.features.table import NAMES
from kljuc.keyphrases.ranker.ensemble import Ranker
from kljuc.keyphrases.ranker.forest import Forest, Splits
from kljuc.keyphrases.ranker.network import Network
from kljuc.keyphrases.ranker.word_vectors import WordVectors
from kljuc.models.contents import Contents, number


def ranker_contents(ranker: Ranker) -> Contents:
    lists: dict[str, Any] = {"features": NAMES}
    parts: dict[str, Splits | Network | None] = {"network.": ranker.network, "head.": ranker.head}
    for prefix, forest in (("", ranker.forest), ("archive.", ranker.archive)):
        if forest:
            lists[f"{prefix}bias"], parts[prefix] = forest.bias, forest.splits
    arrays = {
        prefix + name: array
        for prefix, part in parts.items()
        for name, array in (part._asdict() if part else {}).items()
    }
    if vectors := ranker.vectors:
        lists["vectors.words"] = list(vectors.words)
        arrays |= {"vectors.stems": vectors.stems, "vectors.table": vectors.table}
    return Contents(lists, arrays)


def read_ranker(contents: Contents) -> Ranker:
    lists = contents.lists
    if unknown := set(lists["features"]) - set(NAMES):
        raise ValueError(f"its ranker needs the feature {min(unknown)}: upgrade Ključ")
    forest = _forest(contents, "")
    archive = _forest(contents, "archive.") if "archive.bias" in lists else None
    if "vectors.words" not in lists:
        return Ranker(forest, archive=archive)
    words = list(map(str, lists["vectors.words"]))
    vectors = WordVectors(
        words,
        contents.array("vectors.stems", np.int64, len(words)),
        contents.array("vectors.table", np.int8, len(words), -1),
    )
    inputs = len(lists["features"]) + 2 * vectors.table.shape[1]
    network = _network(contents, "network.", inputs)
    return Ranker(forest, vectors, network, _network(contents, "head.", inputs + WIDTH), archive)


def _forest(contents: Contents, prefix: str) -> Forest:
    size = len(contents.arrays[f"{prefix}feature"])
    splits = Splits.of(contents.array(prefix + name, np.float64, size) for name in Splits._fields)
    features, bias = (
        tuple(contents.lists["features"]),
        number(contents.lists[f"{prefix}bias"], "bias"),
    )
    return Forest(features, bias, splits).over(NAMES)


def _network(contents: Contents, prefix: str, inputs: int) -> Network | None:
    if f"{prefix}last" not in contents.arrays:
        return None
    shapes = Network.shapes(inputs, len(contents.arrays[f"{prefix}last"]))._asdict().items()
    network = Network._make(contents.array(prefix + name, np.float32, *one) for name, one in shapes)
    return network.over(np.array(list(map(NAMES.index, contents.lists["features"]))), len(NAMES))
