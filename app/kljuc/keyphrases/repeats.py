"""Tell a phrase that adds nothing to a list from one that is another thing."""

from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.choice import Choice
from kljuc.keyphrases.roles import Role
from kljuc.language.grammar import Pos


class Listed:
    """The phrases of a list so far."""

    def __init__(self, analysis: Analysis) -> None:
        self._parts, self._words = analysis.parts, analysis.text.words
        self._spans: dict[int, list[tuple[int, int]]] = {}  # by each token that they cover
        self._cores: set[str] = set()

    def admit(self, choice: Choice, phrase: str) -> bool:
        """Refuses a phrase that occurs only within or across listed ones (`unija`), one that only
        joins them, and one that names what is listed (`premijer Plenković`). But `nafta` and
        `cijena nafte` are two things."""
        core = self._core(*choice.mentions[0], phrase)
        if core in self._cores or all(self._covered(*span) for span in choice.mentions):
            return False
        self._cores.add(core)
        for start, end in (*choice.mentions, *choice.other_mentions):
            for token in range(start, end):
                self._spans.setdefault(token, []).append((start, end))
        return True

    def _covered(self, start: int, end: int) -> bool:
        around = (span for token in range(start, end) for span in self._spans.get(token, ()))
        held = set()
        named = self._parts.capital.item(start) and self._words.pos.item(start) == Pos.PROPN
        for other_start, other_end in around:
            holds = start <= other_start and other_end <= end
            held.add(other_start)
            inside = other_start <= start and end <= other_end
            if (other_start, other_end) == (start, end) or not (holds or (named and inside)):
                return True
        return len(held) > 1 and end - start > 3

    def _core(self, start: int, end: int, phrase: str) -> str:
        """The name alone, if the rest only says what it is: `otok Pašman`, not `kupnja Ine`."""
        name = end - 1
        while name > start and self._parts.glued[name]:
            name -= 1
        apposed = (
            name > start
            and self._parts.capital[name]
            and self._parts.role.item(name - 1) == Role.NOUN
            and self._words.pos.item(name - 1) == Pos.NOUN
            and not self._parts.capital[name - 1]
        )
        return " ".join(phrase.lower().split(" ")[name - start if apposed else 0 :])
