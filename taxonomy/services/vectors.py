"""The encoder's reading of nodes, kept so that each text is encoded once."""

import hashlib
from collections.abc import Sequence

import numpy as np

from mindbase.actors import INFERENCE
from mindbase.audit import acting
from semantics import DIMENSIONS
from semantics.encoder import get_encoder
from semantics.weights import Floats
from taxonomy.domain.names import spoken
from taxonomy.models import Node, NodeVector

NAME, WHOLE = range(2)


def whole_text(node: Node) -> str:
    name = spoken(node.name) if node.is_term else node.name
    return f"{name}: {node.description}" if node.description else name


def vectors_of(nodes: Sequence[Node]) -> Floats:
    """For each node, a vector of its name and one of its whole text. Call it outside an act."""
    encoder = get_encoder()
    texts = {n.pk: (spoken(n.name) if n.is_term else whole_text(n), whole_text(n)) for n in nodes}
    digests = {
        pk: hashlib.sha256(ascii((encoder.identity, text)).encode()).hexdigest()
        for pk, text in texts.items()
    }
    stored = NodeVector.objects.filter(node__in=texts).values_list("node", "digest", "values")
    known = {pk: bytes(values) for pk, digest, values in stored if digest == digests[pk]}
    if missing := {node.pk: node for node in nodes if node.pk not in known}:
        fresh = encoder.encode([text for pk in missing for text in texts[pk]]).astype(np.float16)
        known.update(
            zip(missing, map(np.ndarray.tobytes, fresh.reshape(len(missing), -1)), strict=True)
        )
        _store(
            [NodeVector(node=n, digest=digests[pk], values=known[pk]) for pk, n in missing.items()]
        )
    joined = np.frombuffer(b"".join(known[node.pk] for node in nodes), dtype=np.float16)
    return joined.reshape(-1, 2, DIMENSIONS).astype(np.float32)


def _store(vectors: list[NodeVector]) -> None:
    with acting(INFERENCE, "embed"):
        # A node may have been erased while the encoder ran.
        intact = Node.objects.filter(pk__in=[vector.pk for vector in vectors]).exclude(name="")
        kept = set(intact.values_list("pk", flat=True))
        NodeVector.objects.bulk_create(
            [vector for vector in vectors if vector.pk in kept],
            batch_size=1000,
            update_conflicts=True,
            unique_fields=["node"],
            update_fields=["digest", "values"],
        )
