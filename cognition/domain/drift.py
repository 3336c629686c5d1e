"""What became of a rule between two times."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from cognition.domain.rules import Retirement, Review


class Drift(StrEnum):
    MODIFIED = "modified"
    APPROVED = "approved"
    RETIRED = "retired"
    REVIVED = "revived"
    RESCORED = "rescored"
    PROPOSED = "proposed"


def drift_of(
    before: Mapping[str, Any] | None, after: Mapping[str, Any], version: int
) -> Drift | None:
    """The one change that matters most. A superseded version is told by its successor."""
    was_active = bool(before and before["active"])
    if not after["active"]:
        told = was_active and after["retired_as"] != Retirement.SUPERSEDED
        newly_rejected = before is None and after["retired_as"] == Retirement.REJECTED
        return Drift.RETIRED if told or newly_rejected else None
    if before is None:
        if version > 1:
            return Drift.MODIFIED
        return Drift.APPROVED if after["review"] == Review.APPROVED else Drift.PROPOSED
    if not was_active:
        return Drift.REVIVED
    if after["review"] == Review.APPROVED != before["review"]:
        return Drift.APPROVED
    moved = any(before[name] != after[name] for name in ("confidence", "utility"))
    return Drift.RESCORED if moved else None
