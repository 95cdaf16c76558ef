"""The query parameters of every list."""

from typing import Annotated

from fastapi import Query

After = Annotated[int | None, Query(ge=1, lt=2**31, description="The `next` of the page before")]
Limit = Annotated[int, Query(ge=1, le=500)]
PAGE = 50
