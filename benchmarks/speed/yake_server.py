"""`kljuc`, with YAKE in place of its extraction."""

import yake

from kljuc.cli.main import main
from kljuc.keyphrases.extractor import Extractor
from kljuc.keyphrases.results import Extraction, Keyphrase

find = yake.KeywordExtractor(lan="hr", n=2, top=10).extract_keywords


def run(self, text, title, options):
    found = [Keyphrase(phrase, float(score), []) for phrase, score in find(f"{title}\n{text}")]
    return Extraction(found, [], "yake", "yake", self.tagger.name)


Extractor.run = run
main()
