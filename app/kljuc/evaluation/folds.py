"""Split documents so that near copies are never on both sides."""

from collections import Counter
from collections.abc import Iterator, Sequence
from zlib import crc32

from kljuc.documents.document import Document

_SAMPLING = 4  # one 5-gram in this many stands for the text
_SHARED = 0.2  # of the shorter text's 5-grams
_COMMONPLACE = 50  # documents; a 5-gram in more of them is boilerplate


def assign_folds(documents: Sequence[Document], count: int) -> list[int]:
    """Each document's fold. Texts with one id, or with many 5-grams in common, share a fold."""
    family = list(range(len(documents)))

    def root(member: int) -> int:
        while family[member] != member:
            member = family[member] = family[family[member]]
        return member

    holders: dict[object, list[int]] = {}
    sizes = []
    for row, document in enumerate(documents):
        grams = {gram for gram in five_grams(document.text) if gram % _SAMPLING == 0}
        sizes.append(len(grams))
        shared = Counter(other for gram in grams for other in holders.get(gram, ()))
        relatives = [o for o, n in shared.items() if n > _SHARED * min(sizes[o], sizes[row])]
        marks = [("text", document.fingerprint), ("id", document.id or object())]
        for other in [*relatives, *(o for mark in marks for o in holders.get(mark, ()))]:
            family[root(row)] = root(other)
        for mark in (*grams, *marks):
            if len(holders.setdefault(mark, [])) < _COMMONPLACE:
                holders[mark].append(row)

    loads, fold_of = [0] * count, {}
    for head, size in Counter(map(root, range(len(documents)))).most_common():
        fold_of[head] = loads.index(min(loads))
        loads[fold_of[head]] += size
    return [fold_of[root(row)] for row in range(len(documents))]


def five_grams(text: str) -> Iterator[int]:
    """A hash of each run of five words."""
    words = text.lower().encode(errors="replace").split()
    return (crc32(b" ".join(words[start : start + 5])) for start in range(len(words) - 4))
