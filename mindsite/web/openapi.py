"""Hooks that shape the OpenAPI document."""

from typing import Any


def drop_final_slashes(endpoints: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """Every endpoint answers with a final slash and without; the second is its documented name."""
    return [(path.rstrip("/"), *rest) for path, *rest in endpoints]
