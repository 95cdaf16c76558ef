"""How well each topic's words belong together, measured with gensim."""

from gensim.corpora import Dictionary
from gensim.models import CoherenceModel

from kljuc.topics.corpus import BowCorpus
from kljuc.topics.model import TopicModel

_MOST_DOCUMENTS = 1_000


def coherence(model: TopicModel, corpus: BowCorpus) -> float | None:
    """Mean NPMI of each topic's ten best words within windows of ten, from -1 to 1, on an even
    sample of the documents. None if no topic has two of its words there."""
    step = -(-len(corpus.documents) // _MOST_DOCUMENTS)
    texts = list(BowCorpus(corpus.words, corpus.documents[::step]).texts())
    dictionary = Dictionary(texts)
    best = model.ranked[:, :10].astype(str).tolist()  # as `texts` names words
    present = ([word for word in words if word in dictionary.token2id] for words in best)
    topics = [words for words in present if len(words) > 1]
    if not topics:
        return None
    measure = CoherenceModel(
        topics=topics, texts=texts, dictionary=dictionary, coherence="c_npmi", processes=1
    )
    return round(float(measure.get_coherence()), 4)
