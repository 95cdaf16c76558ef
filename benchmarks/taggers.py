"""Each tagger's accuracy on the sentences left out of training.

python -m benchmarks.taggers DATA
"""

import sys
from pathlib import Path

from tests.servers import apertium, free_port

from kljuc.model_building.sources import held_out
from kljuc.model_building.tagger import accuracy
from kljuc.taggers.factory import Taggers

if __name__ == "__main__":
    port = free_port()
    taggers = Taggers(f"http://127.0.0.1:{port}", 20)
    with apertium(port):
        for name in ("builtin", "apertium", "apertium-plain"):
            for kind, documents in held_out(Path(sys.argv[1])).items():
                sentences = [sentence for document in documents for sentence in document]
                print(name, kind, accuracy(taggers.named(name), sentences))
