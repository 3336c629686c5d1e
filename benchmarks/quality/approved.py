"""A mind that holds exactly the rules of a labelled set."""

from collections.abc import Sequence

from cognition.domain.rules import Candidate, Origin, Review, Wording
from cognition.models import Heuristic
from cognition.rules.lineages import start_lineage
from cognition.search.vectors import embed, store_vectors
from mindbase.actors import COMMAND_LINE
from mindbase.audit import acting


def approve(wordings: Sequence[Wording]) -> list[Heuristic]:
    """Without Active Recall, whose merges would change what the labels point at."""
    made = []
    for embedded in embed(wordings):
        with acting(COMMAND_LINE, "write") as act:
            written = Candidate(embedded.wording, "", Origin.OWNER)
            made.append(start_lineage(act, written, review=Review.APPROVED, recalled=True))
            store_vectors(made[-1], embedded)
    return made
