"""Fit the weights by which a name's dictionary form is chosen."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from scipy import optimize, sparse

from kljuc.croatian.names.chooser import Chooser
from kljuc.croatian.names.forms import ENDING, Evidence, Forms
from kljuc.croatian.names.gazetteer import TYPES, Gazetteer, Hint
from kljuc.croatian.names.witnesses import Witnesses
from kljuc.croatian.spans import span_of
from kljuc.model_building.gazetteer import Mentions
from kljuc.model_building.marked import Mark, Marked
from kljuc.text.alphabet import folded

_RIDGE = 3.0
_WEAKEST = 0.03
_RAREST_ENDING = 3  # words


def name_endings(listed: Mentions) -> dict[str, int]:
    """Of the words that are surely nominatives: lone names, and all the words of people's."""
    words = {
        word
        for spelling, hint in listed
        for word in f"{spelling.lower()} {folded(spelling)}".split()
        if hint == Hint.PERSON or " " not in spelling
    }
    counts = Counter(word[-ENDING:] for word in words)
    return {end: n.bit_length() for end, n in sorted(counts.items()) if n >= _RAREST_ENDING}


def train_chooser(texts: Iterable[tuple[Marked, Gazetteer]], endings: dict[str, int]) -> Chooser:
    """Each text comes with a gazetteer that has learnt nothing from it."""
    columns: dict[str, int] = {}
    rows: list[list[int]] = []  # the features of each form of each name
    firsts, right = [], []
    for evidence, wanted in (found for text in texts for found in _examples(*text)):
        forms = Forms(evidence, endings)
        if forms.all[1:] and wanted in forms.all:
            firsts.append(len(rows))
            right.append(len(rows) + forms.all.index(wanted))
            for form in forms.all:
                words = (name for word in enumerate(form) for name in forms.word_features(*word))
                features = (*forms.form_features(form), *words)
                rows.append([columns.setdefault(name, len(columns)) for name in features])
    weights = _fit(rows, np.array(firsts), right).round(2).tolist()
    kept = {name: w for name, w in sorted(zip(columns, weights, strict=True)) if abs(w) >= _WEAKEST}
    return Chooser(kept, endings)


def _examples(marked: Marked, gazetteer: Gazetteer) -> Iterator[tuple[Evidence, tuple[str, ...]]]:
    """Each name with all its mentions; and each mention as if the text had no other."""
    text, names = marked.text, dict[tuple[str, int], list[Mark]]()
    for mark in marked.marks:
        if mark.form and len(mark.form.split()) == mark.end - mark.start:
            names.setdefault((mark.form, mark.type), []).append(mark)
    witnesses = Witnesses(text, [gazetteer], [mark[:2] for mark in marked.marks])
    for (form, kind), marks in names.items():
        spans = [span_of(text, mark.start, mark.end) for mark in marks]
        different = list({str(span): span for span in spans}.values())
        wanted = tuple(folded(form).split())
        yield witnesses.evidence(different, kind), wanted
        # Now and then under a wrong type, as the finder will give it.
        if marks[0].end % 8 == 0:
            yield witnesses.evidence(different[:1], (kind + 1 + marks[0].start % 3) % TYPES), wanted
        for span in different if different[1:] else ():
            alone = [[folded(word.text)] for word in span.words]
            yield witnesses.evidence([span], kind)._replace(variants=alone), wanted


def _fit(rows: list[list[int]], firsts: np.ndarray, right: list[int]) -> np.ndarray:
    """Maximise the likelihood of the right rows. Each name's rows begin at one of `firsts`."""
    bounds = np.cumsum([0, *map(len, rows)])
    table = sparse.csr_array((np.ones(bounds[-1]), np.concatenate(rows), bounds))
    sizes = np.diff(firsts, append=len(rows))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ weights
        logs = scores - np.repeat(np.logaddexp.reduceat(scores, firsts), sizes)
        errors = np.exp(logs)
        errors[right] -= 1
        return _RIDGE * weights @ weights / 2 - logs[
            right
        ].sum(), table.T @ errors + _RIDGE * weights

    fitted = optimize.minimize(
        loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B", tol=1e-6
    )
    return np.asarray(fitted.x)
