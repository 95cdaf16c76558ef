"""A row from an object with named values, such as JSON has."""

from collections.abc import Mapping

from kljuc.documents.rows import ReadContext, Row


def record_row(place: str, record: Mapping[str, object], context: ReadContext) -> Row:
    columns, values = context.options.columns(record), list(record.values())
    if "text" not in columns.places:
        return Row(place, {}, context.options.no_text(record))
    context.add_columns(list(record), columns)
    fields = {
        name: _joined([values[at] for at in places]) for name, places in columns.places.items()
    }
    tags = fields.get("keyphrases")
    numeric = tags and isinstance(tags, list) and all(type(tag) is int for tag in tags)
    # Under the field's own name they are a vocabulary's. Under another, they are WordPress's.
    if numeric and "keyphrases" not in {*record, *context.options.named}:
        context.warn(place, "its tags are only numeric ids, and were left out")
        fields["keyphrases"] = []
    return Row(place, fields, guessed=columns.guessed)


def _joined(values: list[object]) -> object:
    """The value of a field's one key, or the cells of its numbered keys."""
    if not values[1:]:
        return values[0]
    return tuple(cell for value in values for cell in (value if type(value) is list else [value]))
