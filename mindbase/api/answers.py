"""Answers to a write."""

from typing import Any
from uuid import UUID

from rest_framework.response import Response

ACT_HEADER = "Mind-Act"


def done(data: Any, act: UUID | None, *, status: int = 200) -> Response:
    """Names the act in a header, for `POST /undo`."""
    return Response(data, status=status, headers={ACT_HEADER: str(act)} if act else None)
