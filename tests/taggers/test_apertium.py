import random
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.samples import ARTICLE, archive
from tests.servers import apertium, ended, free_port, serving, wait_for

from kljuc.croatian.grammar import Case, Pos
from kljuc.taggers.apertium.client import ALL_READINGS
from kljuc.taggers.factory import Taggers


def test_apertium_alone_leaves_unknown_words_untagged(taggers):
    text = taggers.named("apertium-plain").tag("Plenković govori o radu, HDZ-ova s obzirom na to.")
    assert (text.msd(0).pos, text.lemma(3), text.msd(3).case) == (Pos.X, "rad", Case.LOC)


@settings(max_examples=40)
@given(st.text(st.characters(exclude_categories=())) | st.text("^$/[]<>@{}\\*#+~ a.č\0\n-×"))
@pytest.mark.parametrize("name", ["apertium", "apertium-plain"])
def test_any_text_comes_back_whole(taggers, tagger, name, text):
    tagged = taggers.named(name).tag(f"{text} Kraj zakona")
    assert (tagged.tagger, len(tagged)) == (name, len(tagger.tag(f"{text} Kraj zakona")))


def test_long_concurrent_requests_are_not_cut(taggers):
    words = ["".join(letters) for letters in product("bčdžš", "aeiou", repeat=3)][:8_600]
    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(lambda _: taggers.apy.analyse(words, ALL_READINGS), range(8)))
    assert all([unit.surface for unit in units] == words for units in replies)


def test_the_service_outlasts_apertium():
    port = free_port()
    own = {"tagger": "apertium", "apertium_timeout_seconds": 0.5, "job_patience_seconds": 2}
    with serving(apertium_url=f"http://127.0.0.1:{port}", **own) as client:

        def extract(**options):
            return client.post("/extract", json={"text": ARTICLE, **options})

        fallback = extract(tagger="builtin").json()
        assert extract().json() == fallback
        assert extract(tagger="apertium").status_code == 503
        assert "kljuc_tagger_fallbacks_total 1.0" in client.get("/metrics").text
        job = ended(client, client.post("/train", json={"documents": archive(3)}).json())
        assert (job["status"], "Apertium" in job["error"]) == ("failed", True)
        with apertium(port) as process:
            wait_for(lambda: extract().json()["tagger"] == "apertium")
            process.send_signal(signal.SIGSTOP)
            assert extract().json() == fallback
            process.send_signal(signal.SIGCONT)
            wait_for(lambda: extract().json()["tagger"] == "apertium")
        assert extract().json() == fallback


def test_apertium_knows_lemmas_that_the_built_in_tagger_lacks(taggers, tagger):
    text, lemma = "Ptice lete nebesima", "nebo"
    combined, alone = taggers.named("apertium").tag(text), tagger.tag(text)
    assert combined.lemma(len(combined) - 1) == lemma != alone.lemma(len(alone) - 1)


def test_many_processes_at_once_get_the_readings_that_one_does(taggers):
    """APy splits a request at 1,000 characters while it has more than two users."""
    words, choose = ARTICLE.split(), random.Random(0)
    texts = [" ".join(choose.choices(words, k=500)) for _ in range(8)]

    def readings(text):
        own = Taggers(taggers.apertium_url, 60)
        with closing(own.apy):
            tagged = own.named("apertium-plain").tag(text)
        return [(tagged.lemma(token), tagged.msd(token)) for token in range(len(tagged))]

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(readings, texts)) == list(map(readings, texts))
