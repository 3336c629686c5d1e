"""How much inference has still to do."""

from functools import reduce
from operator import or_

from cognition.domain.ports import Versioned
from cognition.inference.language_model import chosen
from cognition.inference.ledger import unread
from cognition.inference.ollama.stages import stages
from cognition.inference.reader import Reader


def extractors() -> list[Versioned]:
    """The extractors that are turned on."""
    model = chosen()
    return [Reader(), *stages(model)] if model else [Reader()]


def backlog() -> int:
    """The thoughts that at least one extractor has still to read."""
    return reduce(or_, map(unread, extractors())).count()
