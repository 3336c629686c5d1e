"""Looking things up by any variant of their name."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from taxonomy.domain.names import are_variants, key_of

Value = TypeVar("Value")


class NameIndex(Generic[Value]):
    def __init__(self, entries: Iterable[tuple[str, Value]] = ()) -> None:
        self._by_key: defaultdict[str, list[tuple[str, Value]]] = defaultdict(list)
        for name, value in entries:
            self._by_key[key_of(name)].append((name, value))

    def find(self, name: str) -> list[Value]:
        alike = self._by_key.get(key_of(name), ())
        return [value for known, value in alike if are_variants(known, name)]

    def setdefault(self, name: str, value: Value) -> Value:
        if found := self.find(name):
            return found[0]
        self._by_key[key_of(name)].append((name, value))
        return value
