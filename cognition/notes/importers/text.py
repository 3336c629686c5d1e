"""Bytes to text, and text to what a thought may hold."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, pairwise
from typing import IO

from cognition.notes.importers import limits
from cognition.notes.importers.problems import Problem, gettext_noop
from mindbase.language.sentences import sentence_ends, split_sentences

INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ud800-\udfff]")
STRAY_BYTES = re.compile("[\udc80-\udcff]+")
# Windows-1252 can spell other UTF-8 by chance, as in SÍ”, but not these.
SURELY_UTF8 = re.compile("[\xa0-\xff\u2000-\u20ff\U0001f000-\U0001ffff]|[^\0-\x7f\udc80-\udcff]{2}")
WRAPPED_LINE = 55
PART_BYTES = 2 * limits.MB


def decode(stream: IO[bytes]) -> Iterator[str]:
    """Its text in parts, so that a large export is never held whole."""
    for number, text in enumerate(_whole_lines(_parts(stream))):
        if not number and len(INVISIBLE.findall(text[:4000])) > 2 + len(text[:4000]) / 12:
            raise Problem(gettext_noop("It does not hold readable text. Save it as UTF-8."))
        yield tidy(text)


def _parts(stream: IO[bytes]) -> Iterator[str]:
    from bs4.dammit import EncodingDetector

    head, marked = EncodingDetector.strip_byte_order_mark(stream.read(PART_BYTES))
    blocks = chain([head], iter(partial(stream.read, PART_BYTES), b""))
    if marked and marked != "utf-8":
        yield from codecs.iterdecode(blocks, marked, "replace")
        return
    for text in codecs.iterdecode(blocks, "utf-8", "surrogateescape"):
        if not STRAY_BYTES.search(text):
            yield text
        else:
            yield _mended(text) if marked or SURELY_UTF8.search(text) else _as_windows(text)


def _whole_lines(parts: Iterable[str]) -> Iterator[str]:
    """Cut where `tidy` joins nothing: after a line or, in one without end, after a space."""
    rest = ""
    for part in parts:
        rest += part
        if len(rest) >= PART_BYTES:
            end = rest.rfind("\n") + 1 or rest.rfind(" ") + 1 or len(rest)
            yield rest[:end]
            rest = rest[end:]
    yield rest


def _mended(text: str) -> str:
    """A stray byte in UTF-8 is read as Windows-1252 by itself, and spoils no other accent."""
    return STRAY_BYTES.sub(lambda stray: _as_windows(stray[0]), text)


def _as_windows(text: str) -> str:
    return text.encode("utf-8", "surrogateescape").decode("cp1252", "replace")


def tidy(text: str) -> str:
    text = INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text.replace("\xa0", " "))


def label(text: str) -> str:
    """A title, heading, tag or link: one short line."""
    return " ".join(tidy(text).split())[: limits.LABEL_CHARACTERS]


def labels(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(label, texts))))[: limits.MOST_LABELS]


def has_words(text: str) -> bool:
    return any(character.isalnum() for character in text)


def is_sentence(text: str) -> bool:
    """Rather than a title or a label."""
    return len(text.split()) > 2 and text.endswith((".", "!")) and not text.endswith("..")


def is_wrapped(line: str) -> bool:
    """Whether its sentence goes on in the next line."""
    return len(line) >= WRAPPED_LINE and not line.endswith((".", "!", "?", "…", ")"))


def join_lines(lines: Iterable[str]) -> str:
    """Undo hard wraps, but keep apart the lines that were written one to a thought."""
    kept = [" ".join(line.split()) for line in lines if has_words(line)]
    joints = ("\n" if _stands_alone(a, b) else " " for a, b in pairwise(kept))
    return "".join(line + next(joints, "") for line in kept)


def _stands_alone(line: str, following: str) -> bool:
    ends_in_a_word = line[-1].isalnum() and len(line.rsplit(" ", 1)[-1]) > 3
    starts_anew = following[0].isupper() and following[1:2].isalpha()
    return len(line) < WRAPPED_LINE and ends_in_a_word and starts_anew


def lead_in_form(text: str) -> str:
    """The part of a paragraph that the list below it would carry: its last sentence."""
    return "".join(split_sentences(text.rsplit("\n", 1)[-1])[-1:])[-limits.LABEL_CHARACTERS :]


def pieces(text: str) -> Iterator[str]:
    """The text in parts that each fit a thought."""
    start = 0
    while len(text) - start > limits.PASSAGE_CHARACTERS:
        window = text[start : start + limits.PASSAGE_CHARACTERS]
        cut = max(sentence_ends(window), default=0) or window.rfind(" ") + 1 or len(window)
        yield window[:cut].strip()
        start += cut + window[cut:].startswith(" ")
    yield text[start:].strip()
