"""Each tagger's accuracy on the sentences left out of training.

python -m benchmarks.taggers DATA
"""

import sys
from pathlib import Path

from tests.servers import apertium, free_port

from kljuc.model_building.sources import tagger_data
from kljuc.model_building.tagger import accuracy
from kljuc.taggers.factory import Taggers

if __name__ == "__main__":
    sentences, port = tagger_data(Path(sys.argv[1])).held_out, free_port()
    taggers = Taggers(f"http://127.0.0.1:{port}", 20)
    with apertium(port):
        for name in ("builtin", "apertium", "apertium-plain"):
            print(name, accuracy(taggers.named(name), sentences))
