"""Bytes to text, and text to what a thought may hold."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise

from cognition.notes.importers import limits
from cognition.notes.importers.problems import Problem, gettext_noop
from mindbase.language.sentences import sentence_ends, split_sentences

INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ud800-\udfff]")
STRAY_BYTES = re.compile("[\udc80-\udcff]+")
# Windows-1252 can spell other UTF-8 by chance, as in SÍ”, but not these.
SURELY_UTF8 = re.compile("[\xa0-\xff\u2000-\u20ff\U0001f000-\U0001ffff]|[^\0-\x7f\udc80-\udcff]{2}")
WRAPPED_LINE = 55


def decode(data: bytes) -> str:
    text = _characters(data)
    if len(INVISIBLE.findall(text[:4000])) > 2 + len(text[:4000]) / 12:
        raise Problem(gettext_noop("It does not hold readable text. Save it as UTF-8."))
    return tidy(text)


def _characters(data: bytes) -> str:
    """A stray byte in UTF-8 is read as Windows-1252 by itself, and spoils no other accent."""
    from bs4.dammit import EncodingDetector

    data, marked = EncodingDetector.strip_byte_order_mark(data)
    if marked and marked != "utf-8":
        return data.decode(marked, "replace")
    text = data.decode("utf-8", "surrogateescape")
    if not STRAY_BYTES.search(text):
        return text
    if not (marked or SURELY_UTF8.search(text)):
        return data.decode("cp1252", "replace")
    return STRAY_BYTES.sub(
        lambda stray: stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace"), text
    )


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
