"""Titles, headings, tags, links, file names and projects that were erased, and stay out."""

from collections.abc import Callable, Iterable

from cognition.domain.phrases import words_of
from cognition.domain.thoughts import digest_of
from cognition.models import Forgotten

ERASED_NAME = "…"


def _digest(label: str) -> str:
    return digest_of(" ".join(words_of(label)))


def bar_labels(labels: Iterable[tuple[str, int | None]]) -> None:
    """Each with the source that it stays out of, or with None for all."""
    marks = {(_digest(label), source) for label, source in labels}
    Forgotten.objects.bulk_create(
        (Forgotten(kind=Forgotten.Kind.LABEL, digest=d, source_id=source) for d, source in marks),
        batch_size=1000,
    )


def path_without(path: str, is_erased: Callable[[str], bool]) -> str:
    return "/".join(ERASED_NAME if is_erased(part) else part for part in path.split("/"))


class BarredLabels:
    def __init__(self) -> None:
        barred = Forgotten.objects.filter(kind=Forgotten.Kind.LABEL)
        self._marks: set[tuple[str, int | None]] = set(barred.values_list("digest", "source"))

    def holds(self, label: str, source: int | None = None) -> bool:
        if not self._marks:
            return False
        digest = _digest(label)
        return (digest, None) in self._marks or (digest, source) in self._marks

    def others(self, labels: Iterable[str], source: int | None = None) -> list[str]:
        return [label for label in labels if not self.holds(label, source)]

    def path(self, path: str) -> str:
        return path_without(path, self.holds)
