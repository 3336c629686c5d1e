"""Commands and the worker store their messages in English. A page shows them in its language.

They are recognised by the catalogue's own templates, so a table needs no second column for them,
and a message that no template fits is shown as it is.
"""

import re
from functools import cache

from django.utils.translation import get_language, gettext, trans_real

PLACEHOLDER = re.compile(r"%\((\w+)\)([sd])")
CAUSE = "cause"


def in_readers_language(stored: str) -> str:
    return "\n".join(map(_line, stored.split("\n")))


def _line(line: str) -> str:
    """A file's name may stand before the message."""
    for start in (0, *(colon.end() for colon in re.finditer(": ", line))):
        if translation := _message(line[start:]):
            return line[:start] + translation
    return line


def _message(message: str) -> str | None:
    for template, pattern in _sentences(get_language()):
        if match := pattern.fullmatch(message):
            return _filled(gettext(template), match.groupdict())
    return None


def _filled(template: str, values: dict[str, str]) -> str:
    if CAUSE in values:
        values[CAUSE] = _line(values[CAUSE])
    return PLACEHOLDER.sub(lambda place: values[place[1]], template)


@cache
def _sentences(language: str) -> list[tuple[str, re.Pattern[str]]]:
    """The most specific first. Labels, like "%(done)s of %(total)s", would fit anything."""
    # gettext has no public way to list a catalogue.
    known = trans_real.translation(language)._catalog.keys()  # type: ignore[attr-defined]
    sentences = {each for each in known if isinstance(each, str) and re.search(r"\.$|: %", each)}
    ordered = sorted(sentences, key=lambda each: (-len(PLACEHOLDER.sub("", each)), each))
    return [(template, _pattern(template)) for template in ordered]


def _pattern(template: str) -> re.Pattern[str]:
    pattern, end = "", 0
    for place in PLACEHOLDER.finditer(template):
        # A value that opens the sentence would otherwise take in the file's name before it.
        text = ".*?" if place.start() else "(?:(?!: ).)*?"
        name, value = place[1], r"\d+" if place[2] == "d" else text
        group = f"(?P={name})" if f"(?P<{name}>" in pattern else f"(?P<{name}>{value})"
        pattern += re.escape(template[end : place.start()]) + group
        end = place.end()
    return re.compile(pattern + re.escape(template[end:]))
