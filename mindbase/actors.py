"""Who makes a change."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Role(StrEnum):
    OWNER = "owner"
    AGENT = "agent"
    SYSTEM = "system"


@dataclass(frozen=True)
class Actor:
    role: Role
    name: str

    def __str__(self) -> str:
        return f"{self.role}:{self.name}"

    @property
    def is_agent(self) -> bool:
        return self.role == Role.AGENT


USE_THE_MIND = "mindsite.use_mind"
"""The permission without which an account can do nothing. A superuser has it."""

INFERENCE = Actor(Role.SYSTEM, "inference")
COMMAND_LINE = Actor(Role.OWNER, "command-line")


def actor_of(request: Any) -> Actor:
    """The actor behind a lab, admin or API request. A token's scope is its role."""
    token = getattr(request, "auth", None)
    return Actor(Role(token.scope) if token else Role.OWNER, request.user.get_username())
