"""`kljuc tag`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kljuc.cli.options import Encoding, Tagger


def tag(
    file: Annotated[Path, Argument(help="A document; - for standard input.")],
    lines: Annotated[bool, Option("--lines", help="Take each line as one sentence.")] = False,
    tagger: Tagger = None,
    encoding: Encoding = None,
) -> None:
    """Print a text's lemmas and grammar as CoNLL-U."""
    from kljuc.cli.inputs import read_whole, seekable
    from kljuc.server.settings import read_settings
    from kljuc.taggers.conllu import conllu_lines

    settings = read_settings()
    with seekable(file) as path:
        document = read_whole(path, str(file), settings, encoding)
    chosen = settings.taggers.named(tagger or settings.tagger)
    tagged = chosen.tag(document.text, extent="lines" if lines else "whole")
    sys.stdout.buffer.writelines(f"{line}\n".encode() for line in conllu_lines(tagged))
    sys.stdout.buffer.flush()
