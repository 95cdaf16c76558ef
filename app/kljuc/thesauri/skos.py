"""A SKOS thesaurus in Turtle or RDF/XML, of which the Croatian labels are read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO

from lxml import etree
from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse

from kljuc.documents.decoding import decoded
from kljuc.errors import InvalidInputError

_SKOS, _SKOS_XL = "http://www.w3.org/2004/02/skos/core#", "http://www.w3.org/2008/05/skos-xl#"
_LABELS = {
    namespace + label: rank
    for namespace in (_SKOS, _SKOS_XL)
    for rank, label in enumerate(("prefLabel", "altLabel", "hiddenLabel"))
}
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_DEPRECATED = "http://www.w3.org/2002/07/owl#deprecated"
_GROUPINGS = {_SKOS + name for name in ("ConceptScheme", "Collection", "OrderedCollection")}
_CROATIAN = ("hr", "hrv")
_LONGEST_URI = 1_000


@dataclass
class _Thesaurus:
    """Resources are known by their URI, and a blank node by `_:` and its name."""

    labels: dict[str, list[tuple[int, Literal | str]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    literal_forms: dict[str, Literal] = field(default_factory=dict)  # of SKOS-XL's label resources
    groupings: set[str] = field(default_factory=set)
    deprecated: set[str] = field(default_factory=set)

    def add(self, quad: Quad) -> None:
        resource, predicate, value = _name(quad.subject), quad.predicate.value, quad.object
        if isinstance(value, Literal):
            if predicate == _DEPRECATED and value.value in ("true", "1"):
                self.deprecated.add(resource)
            elif value.language and value.language.partition("-")[0] not in _CROATIAN:
                return
            elif predicate == _SKOS_XL + "literalForm":
                self.literal_forms[resource] = value
            elif predicate in _LABELS:
                self.labels[resource].append((_LABELS[predicate], value))
        elif predicate in _LABELS:
            self.labels[resource].append((_LABELS[predicate], _name(value)))
        elif predicate == _TYPE and _name(value) in _GROUPINGS:
            self.groupings.add(resource)

    def wordings(self, resource: str) -> list[str]:
        """The preferred label first, and a Croatian one before one with no language."""
        literals = [
            (rank, literal)
            for rank, label in self.labels[resource]
            if (literal := self.literal_forms.get(label) if isinstance(label, str) else label)
        ]
        literals.sort(key=lambda label: (label[0], not label[1].language))
        tidied = (" ".join(literal.value.split()) for _, literal in literals)
        return list(dict.fromkeys(filter(None, tidied)))


def skos_entries(
    file: IO[bytes], encoding: str | None, *, is_xml: bool
) -> Iterator[tuple[str, dict[str, object]]]:
    """Each concept's URI and its fields. Schemes and collections count only where there is nothing
    else, as in a list of subject areas."""
    thesaurus = _Thesaurus()
    try:
        for quad in _xml_quads(file) if is_xml else _turtle_quads(file, encoding):
            thesaurus.add(quad)
    except SyntaxError as error:
        syntax = "RDF/XML" if is_xml else "Turtle"
        raise InvalidInputError(f"it is not valid {syntax} ({error.msg:.200})") from error
    wordings = {
        resource: own
        for resource in thesaurus.labels
        if resource not in thesaurus.deprecated and (own := thesaurus.wordings(resource))
    }
    if not wordings:
        raise InvalidInputError("it has no SKOS label in Croatian or with no language")
    for resource in [one for one in wordings if one not in thesaurus.groupings] or wordings:
        term, *synonyms = wordings[resource]
        uri = None if resource.startswith("_:") else resource
        yield resource[:100], {"term": term, "id": uri, "synonyms": synonyms}


def _xml_quads(file: IO[bytes]) -> Iterable[Quad]:
    """lxml reads it first, since the RDF parser knows only UTF-8 and expands entities unbounded."""
    file.seek(0)
    root = etree.fromstring(file.read())
    return parse(etree.tostring(root, encoding="utf-8"), RdfFormat.RDF_XML, lenient=True)


def _turtle_quads(file: IO[bytes], encoding: str | None) -> Iterable[Quad]:
    with decoded(file, encoding) as text:
        return parse(text.read(), RdfFormat.TURTLE, lenient=True)


def _name(node: object) -> str:
    name = node.value if isinstance(node, NamedNode) else str(node)
    if len(name) > _LONGEST_URI:
        raise InvalidInputError(f"a URI has more than {_LONGEST_URI:,} characters: {name:.50}")
    return name
