"""How much inference has still to do."""

from functools import reduce
from operator import or_

from cognition.inference.language_model import chosen
from cognition.inference.ledger import Reader, unread
from cognition.inference.ollama import ImpliedExtractor
from cognition.inference.reader import StatedExtractor


def readers() -> list[Reader]:
    """The extractors that are turned on."""
    model = chosen()
    return [StatedExtractor(), ImpliedExtractor(model)] if model else [StatedExtractor()]


def backlog() -> int:
    """The thoughts that at least one extractor has still to read."""
    return reduce(or_, (unread(reader) for reader in readers())).count()
