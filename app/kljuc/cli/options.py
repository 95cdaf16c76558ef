"""Options that several commands share."""

from typing import Annotated, Literal

from typer import Option

from kljuc.keyphrases.methods import METHODS
from kljuc.taggers import TaggerName
from kljuc.topics.engines import ENGINES


def _column(field: str) -> object:
    return Option(help=f"The corpus column with the {field}.", metavar="NAME", show_default=False)


IdColumn = Annotated[str | None, _column("id")]
TitleColumn = Annotated[str | None, _column("title")]
TextColumn = Annotated[str | None, _column("text")]
KeyphrasesColumn = Annotated[str | None, _column("tags")]
DateColumn = Annotated[str | None, _column("date")]
Encoding = Annotated[
    str | None, Option(help="Such as windows-1250; by default it is guessed.", metavar="NAME")
]
SkipBroken = Annotated[bool, Option("--skip-broken", help="Report broken rows and go on.")]
InputFormat = Annotated[
    str | None, Option(help="Read the input as if its name ended in this, such as jsonl.")
]
VocabularyMode = Annotated[
    Literal["only", "prefer"], Option(help="List only the vocabulary's terms, or others too.")
]
TagVocabulary = Annotated[
    str | None,
    Option(help="The stored vocabulary that the tags are ids or terms of.", metavar="NAME"),
]
Tagger = Annotated[TaggerName | None, Option()]
Engine = Annotated[str, Option(help=f"One of {', '.join(ENGINES)}.")]
METHOD_HELP = f"One of {', '.join(METHODS)}; by default KLJUC_METHOD, or the first."
Topics = Annotated[int | None, Option(help="By default it grows with the corpus.")]
