"""Ključ beside its peers in one run, and each of its features through each interface.

    pip install rakun2 yake
    python -m benchmarks.speed DATA [PART...]

Each tool sees each text once, after a warm-up on other texts.
"""

import sys
from pathlib import Path

from benchmarks.speed import command_line, console, library, markup, readers, service, topics
from benchmarks.speed.timing import Texts

PARTS = {
    "peers": library.peers,
    "options": library.options,
    "neural": library.neural,
    "taggers": library.taggers,
    "markup": markup.markup,
    "http": service.one_client,
    "many": service.many_documents,
    "load": service.load,
    "command": command_line.commands,
    "readers": readers.readers,
    "gibbs": topics.gibbs,
    "engines": topics.engines,
    "console": console.pages,
}

texts = Texts.of(Path(sys.argv[1]))
for name in sys.argv[2:] or PARTS:
    print(f"\n# {name}")
    PARTS[name](texts)
