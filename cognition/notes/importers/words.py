"""The word lists of words.toml, and looking names up in them."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from mindbase.language.accents import plain
from mindbase.language.lists import read_lists


@cache
def words(table: str, name: str) -> tuple[str, ...]:
    return tuple(fold(word) for word in read_lists(__package__, "words")[table][name])


@cache
def pattern(table: str, name: str) -> str:
    """Matches any of them as whole words, in any case, the longest first."""
    listed = sorted(read_lists(__package__, "words")[table][name], key=len, reverse=True)
    spellings = dict.fromkeys(each for word in listed for each in (word, plain(word)))
    return rf"\b(?i:{'|'.join(map(re.escape, spellings))})\b"


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """One spelling for "Created at", "created_at" and "createdAt"."""
    return re.sub(r"[\W_]+", "", plain(name).casefold())


def is_one_of(name: str, table: str, listed: str) -> bool:
    return fold(name) in words(table, listed)


class Fields:
    """Front matter, a table's row or a JSON record, read by what its keys mean."""

    def __init__(self, values: Mapping[str, object]) -> None:
        self.values = {fold(str(key)): value for key, value in values.items()}

    def has(self, field: str) -> bool:
        return any(name in self.values for name in words("fields", field))

    def all(self, field: str) -> list[str]:
        found = (self.values[name] for name in words("fields", field) if name in self.values)
        flat = (item for value in found for item in (value if isinstance(value, list) else [value]))
        texts = (str(item).strip() for item in flat if isinstance(item, str | int | float))
        return [text for text in texts if text]

    def first(self, field: str) -> str:
        return next(iter(self.all(field)), "")
