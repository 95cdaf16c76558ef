"""Feed the parsers that this project wrote with seeded mutations of their inputs.

    NUMBA_BOUNDSCHECK=1 python -m benchmarks.fuzz [ROUNDS [TARGET...]]

A finding is printed with its seed. Each that was found is kept as a test.
"""

import copy
import io
import json
import random
import sys
import time
import traceback
import warnings
from contextlib import suppress
from functools import cache
from hashlib import sha256

import numpy as np
from tests.samples import ARTICLE, TITLE, beats

import kljuc
from kljuc.keyphrases.methods import METHODS
from kljuc.models import bundle
from kljuc.models.files import ARRAYS, LISTS, parse
from kljuc.taggers.apertium import stream

SLOW = 5  # seconds
PIECES = [
    *'<p> </p> <b> <!-- --> <script> </ <a href=" &amp; &#x &#0; &#55296;'.split(),
    *"[caption] [/ ]( ** ``` # | > (2020.) [1] www.a.hr @a".split(),
    *"Piše: Foto: (Hina) Literatura Sažetak Ključne riječi: Pročitajte još".split(),
    *"- -\n \n \n\n \r . ... ! „ ” ( ) , HDZ-a EU dr. 1. 3,5 % d. o. Dž lj na i Љ џ".split(" "),
    *"\0\u00ad\u200b\ufeff\u0301\u0130\u1e9e\u01c5\ufb01\u13a6\ud800\U0001f600\U0010ffff",
]
STREAM = (
    r"^radu/rad<n><mi><sg><loc>/raditi<vblex><pp>$ \^ ^s obzirom/s<pr>+obzir<n>$ ^x/*x$ ^,/,<cm>$"
)
VALUES = [0, 1, -1, 2, 7, 255, 10**6, -(10**6), 2**31 - 1, 2**62, 1e30, -1e30, 1e-30, 0.5]
JSON_VALUES = [*VALUES, 10**30, None, True, "", "x", "\ud800", "a\nb", "a b " * 99, [], [[]], {}]


def mutated(text, choose, pieces):
    for _ in range(choose.randint(1, 12)):
        at, other = (choose.randint(0, len(text)) for _ in range(2))
        new = choose.choice([
            choose.choice(pieces), choose.choice(pieces) * choose.randint(2, 70), text[other:][:40],
            chr(choose.randrange(0x3100)), chr(choose.randrange(0x110000)), text[at:][:30].upper(),
        ])  # fmt: skip
        text = text[:at] + new + text[at + choose.choice([0, 0, 1, 5, 30, len(text)]) :]
    return text


@cache
def trained():
    return kljuc.train([*beats(45), {"text": ARTICLE, "keyphrases": ["EU", "novac"]}], head=False)


def texts(choose):
    """Cleaning, markup, paratext and the tokenizer, and every kernel after them."""
    fields = {"title": mutated(TITLE, choose, PIECES), "text": mutated(ARTICLE, choose, PIECES)}
    terms = [mutated("Europska unija", choose, PIECES)[:300] for _ in range(3)]
    terms = [term.encode(errors="replace").decode() for term in terms]  # or it would be refused
    options = choose.choice([{}, {"exclude": terms}, {"vocabulary": [*terms, "Vlada"]}])
    method = choose.choice([name for name, spec in METHODS.items() if not spec.uses_encoder])
    found = kljuc.load(trained()).extract(
        **fields, top_k=None, explain=True, method=choose.choice(["ranker", method]), **options
    )
    for phrase in found.keyphrases:
        assert 0 <= phrase.score <= 1
        assert all(0 <= start < end <= len(fields[name]) for name, start, end in phrase.occurrences)
    assert all(0 <= one.start <= one.end <= len(fields[one.field]) for one in found.skipped)


def streams(choose):
    text = mutated(STREAM, choose, [*"^$/\\<>+*", "<n>"])
    for unit in stream.parse(text)[0]:
        stream.readings(unit)
    assert stream.parse(stream.escape(text)) == ([], text)


@cache
def contents():
    return parse(trained().files)


def damaged(value, choose):
    """A JSON value with one part replaced or removed."""
    if not (isinstance(value, list | dict) and value) or choose.random() < 0.15:
        return choose.choice(JSON_VALUES)
    value = copy.copy(value)
    at = choose.choice(list(value)) if isinstance(value, dict) else choose.randrange(len(value))
    if choose.random() < 0.15:
        del value[at]
    else:
        value[at] = damaged(value[at], choose)
    return value


def reshaped(array, choose):
    array = array.copy()
    with np.errstate(all="ignore"):
        array.flat[choose.randrange(array.size)] = np.array(choose.choice(VALUES)).astype(
            array.dtype
        )
        changes = [
            array[:-1],
            array[:0],
            array[..., :1],
            array.T,
            array[0],
            array * 0,
            array.astype(np.int8),
        ]
        return choose.choice([*[array] * 7, *changes, array[:2].astype(str)])


def with_checksums(lists, arrays, manifest):
    """The files of a bundle that passes its checksums, whatever is in it."""
    np.savez(packed := io.BytesIO(), **arrays)
    files = {ARRAYS: packed.getvalue(), LISTS: json.dumps(lists).encode()}
    checksums = {name: sha256(data).hexdigest() for name, data in files.items()}
    version = bundle._version(checksums, manifest.get("corpus_hash"), manifest.get("parent"))
    described = manifest | {"checksums": checksums, "version": version}
    return files | {bundle.MANIFEST: json.dumps(described).encode()}


def bundles(choose):
    """A bundle is refused when it is read, or else it works."""
    (lists, arrays), manifest = contents(), trained().manifest.model_dump(mode="json")
    if (part := choose.random()) < 0.55:
        name = choose.choice(list(arrays))
        arrays = arrays | {name: reshaped(arrays[name], choose)}
    elif part < 0.9:
        lists = damaged(lists, choose)
    elif isinstance(changed := damaged(manifest, choose), dict):
        manifest = changed
    with suppress(kljuc.BadModelError):
        read = kljuc.Bundle.read(with_checksums(lists, arrays, manifest).__getitem__, "it")
        read.model.prepare()
        for method in ("ranker", "single-topic"):
            for text in (ARTICLE, beats(3)[0]["text"]):
                found = kljuc.load(read).extract(text, method=method, explain=True)
                json.dumps(found.as_dict(), allow_nan=False)


TARGETS = {"texts": texts, "streams": streams, "bundles": bundles}

if __name__ == "__main__":
    trained()
    warnings.simplefilter("ignore")
    findings = set()
    for target in sys.argv[2:] or TARGETS:
        for seed in range(int(sys.argv[1]) if sys.argv[1:] else 5_000):
            started = time.process_time()
            try:
                TARGETS[target](random.Random(seed))
                assert seed < 50 or time.process_time() < started + SLOW, "it is slow"
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                if (kind := (type(error), place.filename, place.lineno)) not in findings:
                    findings.add(kind)
                    print(
                        f"{target} {seed}: {error!r:.150} at {place.name}:{place.lineno}",
                        flush=True,
                    )
    sys.exit(bool(findings))
