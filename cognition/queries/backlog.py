"""How much inference has still to do."""

from functools import reduce
from operator import or_

from cognition.extraction.implied import ImpliedExtractor
from cognition.extraction.stated import StatedExtractor
from cognition.queries.language_model import chosen
from cognition.queries.ledger import Reader, unread


def readers() -> list[Reader]:
    """The extractors that are turned on."""
    model = chosen()
    return [StatedExtractor(), ImpliedExtractor(model)] if model else [StatedExtractor()]


def backlog() -> int:
    """The thoughts that at least one extractor has still to read."""
    return reduce(or_, (unread(reader) for reader in readers())).count()
