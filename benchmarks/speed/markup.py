"""Articles as a CMS stores them, and texts that are built to make the patterns slow."""

from benchmarks.speed.timing import timed
from tests.wrappings import WRAPPINGS, in_cyrillic

import kljuc

# Each is repeated to fill a text.
HOSTILE = [
    *"<div> <b>vrtić </p> <a <!-- <script> <![CDATA[ &amp; &lt;b&gt; [ [a]( ![ [caption {{ {% ** ` "
    "(Horvat,2009 ( @a /Hina Piše: Foto: Literatura: . Љ".split(),
    *('<a href="', "<a b=c ", '<p class="related">', "[gallery ids=", "# ", "> ", "Vida ", "\f"),
    *("Vida\n", "Piše: Vida\n", "Ključne riječi: a, b\n", "Literatura\n", "Pročitajte još:\n"),
    *("Diplomski rad\n", "Vida (2009) ", "(Vida i sur., 2009) ", ". ", "\n", " ", "the ", "1. "),
]


def markup(texts):
    extractor = kljuc.load()
    extractor.extract("Piše: Вида\n<p>Novi vrtić</p>")
    kinds = {wrap.__name__: lambda text, wrap=wrap: wrap(text.splitlines()) for wrap in WRAPPINGS}
    for name, write in {"plain": str, "cyrillic": in_cyrillic, **kinds}.items():
        articles = [write(document.text) for document in texts.news]
        took = sum(timed(extractor.extract, text) for text in articles) / len(articles)
        print(f"{name}: {took:.1f} ms an article", flush=True)
    for piece in HOSTILE:
        small, large = (
            timed(extractor.extract, piece * (size // len(piece))) for size in (200_000, 2_000_000)
        )
        print(f"{piece!r}: 200,000 characters {small:.0f} ms, 2 million {large:.0f} ms", flush=True)
