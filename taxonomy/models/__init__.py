"""One table of nodes, one of the links between them, and what describes both."""

from taxonomy.models.kinds import Kind
from taxonomy.models.links import Link
from taxonomy.models.nodes import (
    Client,
    Concept,
    Domain,
    Entity,
    LinkTarget,
    Node,
    NodeVector,
    Project,
    Technology,
)
from taxonomy.models.verdicts import Verdict

__all__ = [
    "Client",
    "Concept",
    "Domain",
    "Entity",
    "Kind",
    "Link",
    "LinkTarget",
    "Node",
    "NodeVector",
    "Project",
    "Technology",
    "Verdict",
]
