"""Pydantic's checks, with the project's own errors."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import AfterValidator, BaseModel, ValidationError

from kljuc.errors import InvalidInputError

# For the items of a long list. Pydantic holds the interpreter's lock, except in a call of Python.
YIELDING = AfterValidator(lambda item: item)


def checked[Checked: BaseModel](kind: type[Checked], values: object) -> Checked:
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        raise InvalidInputError(describe(error.errors())) from None


def describe(errors: Iterable[Mapping[str, Any]]) -> str:
    """Pydantic's findings as one line that names each field, without quoting the input."""
    return "; ".join(
        ": ".join(filter(None, (".".join(map(str, error["loc"])), error["msg"])))
        for error in list(errors)[:5]
    ).replace("Value error, ", "")


def checked_json(text: str, field: str) -> Any:
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        raise InvalidInputError(f"{field}: it is not valid JSON") from None
