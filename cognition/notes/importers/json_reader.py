"""JSON from a text that comes in parts, of which only one or two are held at a time.

Streaming parsers refuse what exports do hold: raw line breaks in a string, and half an emoji.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from cognition.notes.importers import limits
from cognition.notes.importers.problems import Problem, gettext_noop

CONTENT = re.compile(r"\S")
DECODER = json.JSONDecoder(strict=False)
LOOKAHEAD = 1000
"""A number that the end of a part cuts short would pass for a smaller one."""


class JsonReader:
    def __init__(self, parts: Iterator[str]) -> None:
        self._parts = parts
        self._text = ""
        self._at = 0
        self._dropped = 0
        self._value_start = 0
        self._line = 1
        self._counted = 0

    def values(self) -> Iterator[tuple[int, int, Any]]:
        """Each with its line and its length: those of an array, or those that follow each other."""
        while first := self._peek():
            for _ in self._turns("]") if first == "[" else [None]:
                self._peek()
                line = self._line_at(self._at)
                self._value_start = self._position
                value = self._value()
                size, self._value_start = self._position - self._value_start, self._position
                yield line, size, value

    @property
    def _position(self) -> int:
        return self._dropped + self._at

    def _value(self) -> Any:
        """The library reads all that lies within one part. What does not is taken to pieces."""
        while True:
            first = self._peek()
            try:
                value, self._at = DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                detail, place = error.msg, error.pos
            else:
                return value
            if first == "[":
                return [self._value() for _ in self._turns("]")]
            if first == "{":
                return {self._key(): self._value() for _ in self._turns("}")}
            if not (first == '"' and self._read_on()):
                raise self._invalid(detail, place)

    def _key(self) -> str:
        if self._peek() != '"':
            raise self._invalid("Expecting a name in double quotes", self._at)
        key = str(self._value())
        self._pass(":")
        return key

    def _turns(self, closing: str) -> Iterator[None]:
        """Stops before each member of the array or object that opens here."""
        self._at += 1
        if self._peek() != closing:
            yield
            while self._peek() != closing:
                self._pass(",")
                yield
        self._at += 1

    def _pass(self, mark: str) -> None:
        if self._peek() != mark:
            raise self._invalid(f"Expecting {mark!r}", self._at)
        self._at += 1

    def _peek(self) -> str:
        """The next character that is no space, or nothing at the end."""
        while True:
            found = CONTENT.search(self._text, self._at)
            self._at = found.start() if found else len(self._text)
            if len(self._text) - self._at > LOOKAHEAD or not self._read_on():
                return self._text[self._at : self._at + 1]

    def _read_on(self) -> bool:
        part = next(self._parts, None)
        if part is None:
            return False
        held = self._dropped + len(self._text) - self._value_start
        limits.check_characters(held, limits.VALUE_CHARACTERS)
        self._line_at(self._at)
        self._dropped += self._at
        self._text, self._at, self._counted = self._text[self._at :] + part, 0, 0
        return True

    def _line_at(self, place: int) -> int:
        self._line += self._text.count("\n", self._counted, place)
        self._counted = place
        return self._line

    def _invalid(self, detail: str, place: int) -> Problem:
        message = gettext_noop("It is not valid JSON: %(detail)s.")
        return Problem(message, detail=f"{detail}: line {self._line_at(place)}")
