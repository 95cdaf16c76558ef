"""Train the built-in tagger on tagged sentences, and measure it on others."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, cycle, groupby, repeat

import numpy as np

from kljuc.croatian.grammar import NOMINALS, Case, Msd, Pos
from kljuc.croatian.lemmas import apply_edit
from kljuc.croatian.lexicon import Lexicon
from kljuc.croatian.tokenized import TokenizedText, tokenize_text
from kljuc.kernels.jit import Bools
from kljuc.model_building.crf import Example, fit
from kljuc.model_building.people import with_other_people
from kljuc.model_building.rules import learn_rules
from kljuc.model_building.treebank import Sentence, Word
from kljuc.model_building.weights import compact, number_features
from kljuc.taggers.crf.decoding import Weights, factors
from kljuc.taggers.crf.parameters import SCALE, Parameters
from kljuc.taggers.crf.passage import Passage, prepare
from kljuc.taggers.crf.rules import Rule, tabulate
from kljuc.taggers.protocol import Tagger

_PASSAGE_SIZES = (40, 3, 25, 1, 50, 10)  # sentences; texts of any length will be tagged
_TAUGHT_USES = 0.5
_TAUGHT_PER_RULE = 4  # rules come from one such sentence in so many, or errors would become rules
_RARE = 48  # a frequency
_WEAKEST = (6, 9)  # the least weight for which an analysis or a context feature is stored


def train_tagger(
    gold: Sequence[Sentence], taught: Sequence[Sentence], lexicon: Lexicon
) -> tuple[list[Rule], Parameters]:
    """People labelled `gold`, and a model labelled `taught`."""
    made_up = [*_headings([*gold, *taught[::6]]), *with_other_people([*gold, *taught[::8]])]
    regular = (*gold, *taught[::_TAUGHT_PER_RULE], *made_up)
    msds, rules = learn_rules(word for sentence in regular for word in sentence)
    table = tabulate(rules)
    passages, labels = [], []
    for sentences, lexicons, uses in (
        (gold, repeat(lexicon), 1),
        (gold, _thinned(lexicon), 1),
        (taught, repeat(lexicon), _TAUGHT_USES),
        (made_up, _thinned(lexicon), 0.9),
    ):
        for batch, known in zip(_batches(sentences), lexicons, strict=False):
            tokenized = tokenize_text(_text(batch), extent="lines")
            passages.append(prepare(tokenized.tokens, tokenized.spelling, table, known))
            right = _right_readings(passages[-1], _align(batch, tokenized), rules, msds)
            labels.append((tokenized.tokens.before, right, uses))

    analysis_keys, analysis_rows = number_features([passage.analysis_keys for passage in passages])
    context_keys, context_rows = number_features([passage.context_keys for passage in passages])
    examples = [
        Example._make((passage.forms, passage.analyses.rule, *rows, *label))
        for passage, label, *rows in zip(passages, labels, analysis_rows, context_rows, strict=True)
    ]
    fitted = fit(examples, table, msds, (len(analysis_keys), len(context_keys)))
    analysis_index, analysis = compact(analysis_keys, SCALE * fitted.analysis, _WEAKEST[0])
    context_index, context = compact(context_keys, SCALE * fitted.context, _WEAKEST[1])
    cell, transition = (np.rint(SCALE * part).astype(np.int16) for part in fitted[2:])
    weights = Weights(analysis, context, cell.astype(np.float32), transition)
    columns = np.array(msds, np.uint8), np.array(list(map(factors, msds)), np.uint8)
    return rules, Parameters(*columns, lexicon, analysis_index, context_index, weights)


def accuracy(tagger: Tagger, sentences: Sequence[Sentence]) -> dict[str, float]:
    """Over nouns, proper nouns and adjectives; a word that is split otherwise counts as wrong."""
    tagged = tagger.tag(_text(sentences), extent="lines")
    total = sum(word.msd.pos in NOMINALS for sentence in sentences for word in sentence)
    pairs = [
        (word.lemma == tagged.lemma(token), word.msd[1:] == tagged.msd(token)[1:])
        for token, word in enumerate(_align(sentences, tagged))
        if word and word.msd.pos in NOMINALS
    ]
    lemmas, triples = (100 * np.sum(pairs, axis=0) / total).round(1).tolist()
    return {"words": total, "lemmas": lemmas, "case_gender_number": triples}


def _headings(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """Noun phrases cut out to stand alone, as in a title or a list of terms."""
    for sentence in sentences[::2]:
        for nominal, words in groupby(sentence, lambda word: word.msd.pos in NOMINALS):
            run = list(words)
            if nominal and run[0].msd.case == Case.NOM and run[-1].msd.pos != Pos.ADJ:
                yield run
                break


def _thinned(lexicon: Lexicon) -> Iterator[Lexicon]:
    """Lexicons that each lack some of the rarer words, so that there is guessing to learn."""
    random = np.random.default_rng(0)
    while True:
        kept = (lexicon.frequency > _RARE) | (random.random(len(lexicon.flags)) < 0.6)
        yield lexicon._replace(flags=lexicon.flags * kept, frequency=lexicon.frequency * kept)


def _batches(sentences: Sequence[Sentence]) -> Iterator[Sequence[Sentence]]:
    start, sizes = 0, cycle(_PASSAGE_SIZES)
    while start < len(sentences):
        yield sentences[start : (start := start + next(sizes))]


def _text(sentences: Sequence[Sentence]) -> str:
    return "\n".join(" ".join(word.form for word in sentence) for sentence in sentences)


def _align(sentences: Sequence[Sentence], read_back: TokenizedText) -> list[Word | None]:
    """For each token of `_text(sentences)`, the word with the same span."""
    words = [word for sentence in sentences for word in sentence]
    ends = accumulate(len(word.form) + 1 for word in words)
    by_span = {(end - 1 - len(w.form), end - 1): w for w, end in zip(words, ends, strict=True)}
    spans = read_back.clean.original_span(read_back.tokens.start, read_back.tokens.end)
    return [by_span.get(span) for span in zip(*(side.tolist() for side in spans), strict=True)]


def _right_readings(
    passage: Passage, words: list[Word | None], rules: list[Rule], msds: list[Msd]
) -> Bools:
    """In the lattice's order. Where no reading matches a label whole, the nearest are right."""
    forms, analyses = passage.forms, passage.analyses
    right = []
    for word, form in zip(words, forms.of_token, strict=True):
        proposed = [
            rules[rule] for rule in analyses.rule[forms.bounds[form] : forms.bounds[form + 1]]
        ]
        fits = [_fit(word, rule, msds[msd]) for rule in proposed for msd in rule.msds]
        right.append(np.array(fits) == max(fits))
    return np.concatenate(right)


def _fit(word: Word | None, rule: Rule, msd: Msd) -> int:
    if word is None:
        return 0
    same_lemma = apply_edit(word.form.lower(), rule.edit) == (word.lemma or "").lower()
    return 3 * same_lemma + 2 * (msd == word.msd) + (msd.pos == word.msd.pos)
