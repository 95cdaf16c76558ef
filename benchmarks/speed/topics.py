"""The training engines."""

import time

import numpy as np
from benchmarks.speed.timing import timed
from gensim.models import LdaModel

import kljuc
from kljuc.topics.corpus import BowBuilder, BowCorpus
from kljuc.topics.engines import ENGINES
from kljuc.topics.engines import gibbs as sampling
from kljuc.topics.fitting import train_topics
from kljuc.topics.model import TopicModel

_TOPICS, _LEFT_OUT = 40, 100


def bags_of(documents):
    words, tagger = BowBuilder(), kljuc.load().tagger
    for document in documents:
        words.add(tagger.tag(document.text, document.title))
    return words.corpus()


def split(corpus):
    """The training documents, and others without the words that those lack."""
    order = np.random.default_rng(1).permutation(len(corpus.documents))
    test, training = ([corpus.documents[n] for n in part] for part in np.split(order, [_LEFT_OUT]))
    known = np.unique(np.concatenate(training))
    training, test = (
        [known.searchsorted(own[np.isin(own, known)]) for own in part] for part in (training, test)
    )
    return BowCorpus([corpus.words[row] for row in known], training), test


def perplexity(phi, documents):
    """By document completion: θ comes from the even tokens, and is judged on the odd ones."""
    model = TopicModel((), np.ascontiguousarray(phi / phi.sum(axis=0), np.float32))
    likelihoods = [model.phi[own[1::2]] @ model.infer(own[::2].copy()) for own in documents]
    return np.exp(-np.log(np.concatenate(likelihoods)).mean())


def gibbs(texts):
    corpus, test = split(bags_of([*texts.others, *texts.news, *texts.sets["abstracts"]]))
    print(f"{len(corpus.documents)} texts, {sum(map(len, corpus.documents))} tokens")
    counted, words = list(corpus.counted()), dict(enumerate(corpus.words))
    started = time.process_time()
    peer = LdaModel(counted, _TOPICS, words, passes=30, eval_every=None, random_state=0)
    budget, goal = time.process_time() - started, perplexity(peer.get_topics().T, test)
    print(f"gensim, 30 passes: {budget:.1f} s, perplexity {goal:.0f}")

    started = time.process_time()
    sampler, spent = sampling.sampler_of(corpus, _TOPICS, 0), 0
    for sweeps in range(5, 201, 5):
        sampler.train(5, workers=1)
        spent += time.process_time() - started
        if (reached := perplexity(sampling.phi_of(sampler), test)) <= goal:
            print(f"gibbs, {sweeps} sweeps: {spent:.2f} s ({spent / budget:.0%}), {reached:.0f}")
            break
        started = time.process_time()
    started = time.process_time()
    phi, diagnostics = sampling.train(corpus, _TOPICS, 0, lambda _: None)
    spent = time.process_time() - started
    print(f"gibbs by default: {spent:.1f} s, {perplexity(phi, test):.0f}, {diagnostics}")


def engines(texts):
    small, large = bags_of(texts.others[:60]), bags_of(texts.others)
    for engine in ENGINES:
        train_topics(bags_of(texts.news[:3]), engine, 2, 0, lambda _: None)
        times = (
            f"{len(corpus.documents)} articles, {topics} topics "
            f"{timed(train_topics, corpus, engine, topics, 0, lambda _: None) / 1000:.1f} s"
            for corpus, topics in ((small, 10), (large, _TOPICS))
        )
        print(f"{engine}: {'; '.join(times)}", flush=True)
