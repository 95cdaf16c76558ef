"""Read the word lists and tables in `data/`.

Each is UTF-8 text with one entry a line. `|` separates columns, and `#` begins a comment.
"""

import unicodedata
from pathlib import Path

from kljuc.kernels.hashing import build_index
from kljuc.kernels.jit import Ints
from kljuc.text.alphabet import plain_keys

FOLDER = Path(__file__).with_name("data")


def read_table(name: str, columns: int, *, optional: int = 0) -> list[list[str]]:
    """The rows of a file. The last `optional` columns are empty where a row leaves them out."""
    text = unicodedata.normalize("NFC", (FOLDER / name).read_text("utf-8-sig"))
    rows = []
    for number, line in enumerate(text.splitlines(), 1):
        if entry := line.partition("#")[0].strip():
            cells = [cell.strip() for cell in entry.split("|")]
            if not (columns - optional <= len(cells) <= columns and all(cells)):
                raise ValueError(f"{name}, line {number}: see the file's heading for its columns")
            rows.append(cells + [""] * (columns - len(cells)))
    return rows


def read_words(name: str) -> list[str]:
    return [word for (word,) in read_table(name, 1)]


def lemma_index(lemmas: list[str]) -> Ints:
    """An index in which a kernel can look up a token's lemma."""
    return build_index(plain_keys(lemmas))
