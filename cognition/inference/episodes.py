"""Keeping the episodes that a reading found."""

from collections.abc import Mapping
from dataclasses import asdict

from cognition.domain.ports import Extraction
from cognition.models import Episode, Thought
from mindbase.actors import INFERENCE
from mindbase.audit import acting


def keep_episodes(read: Mapping[Thought, Extraction]) -> None:
    """Under the write lock, so that a thought erased while it was being read leaves none."""
    with acting(INFERENCE, "read"):
        ids = [thought.pk for thought in read]
        believed = set(Thought.objects.believed().filter(pk__in=ids).values_list("pk", flat=True))
        Episode.objects.filter(thought__in=believed).delete()
        Episode.objects.bulk_create(
            Episode(thought=thought, quote=quote, **asdict(telling))
            for thought, extraction in read.items()
            if thought.pk in believed
            for telling, quote in extraction.episodes.items()
        )
