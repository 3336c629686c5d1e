"""Privacy marks. They are looked for in the raw text, so that no slip of syntax hides one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import product

from cognition.notes.importers.notes import Note
from cognition.notes.importers.problems import Problem, gettext_noop
from cognition.notes.importers.spans import without_code
from cognition.notes.importers.words import fold, is_one_of
from mindbase.language.lists import read_lists
from taxonomy.judgement.dictionary import is_word

TOP_LINES = 10
"""How many lines of prose the top of a note takes in. Properties and short lines are free."""
FEW_WORDS = 3
MISSPELT = 0.8
SLIP = 0.85
"""Tags are many and free, so one has to be nearer to a mark than a key does."""
LONGEST_LINE = 2000
SHORT_LINE = 80

FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n.*?^(\1|\.\.\.)[ \t]*$", re.S | re.M)
PROPERTY = re.compile(r"[\W_]*([^\W\d_][\w -]{0,40})[^\w:=]{0,4}[:=](?!:\w)[:=]*(.*)")
INLINE_PROPERTY = re.compile(r"(?<![\w-])([\w-]{1,40})[^\w:=]{0,4}[:=]+\W{0,6}(?=(\w+))")
# Logseq's and Org's, which may stand on any block.
BLOCK_PROPERTY = re.compile(
    r"^[ \t]*(?:[-*] )?(?:([\w-]+)::(?=[ \t]|true|yes)|(?::|#\+)([\w-]+):)(.*)$", re.M
)
TAG = re.compile(r"(?<![\w/&])[#@]([\w/-]+)")
ANCHOR = re.compile(r"""(?:\]\(|\]: |href=["']?)#""")
HEADLINE_TAGS = re.compile(r"^\*+ .*[ \t]:([\w@:]+):[ \t]*$", re.M)
BRACKETED = re.compile(r"[(\[]([^()\[\]]{1,40})[)\]](?!\()")
DASH = re.compile(r"\s[-–—|]+\s")
PARTED = re.compile(rf"{DASH.pattern}|[–—:,.!]")
COMMENT = re.compile(r"\s#\s.*")
ITEM_BREAK = re.compile(r"[,;:|]")
WORD = re.compile(r"[^\W_]+")


@cache
def _words(name: str) -> tuple[str, ...]:
    return tuple(read_lists(__package__, "privacy")[name])


def kept_out(note: Note, mark: str) -> Note:
    """Its passages serve only to find what was imported of it before."""
    message = gettext_noop("“%(mark)s” looks like a privacy mark, so the note stays out.")
    cause = Problem(message, mark=" ".join(mark.split())[:60])
    return replace(note, private=True, record=None, warnings=(cause,))


def mark_in_text(text: str) -> str:
    """The line that marks a text as private, or may be meant to. Empty when there is none."""
    for found in BLOCK_PROPERTY.finditer(text):
        if _is_key(found[1] or found[2]) and not _is_no(found[3]):
            return found[0]
    if tag := mark_in_tags(HEADLINE_TAGS.findall(text)):
        return tag
    above = ""
    for line, fenced in _top(text):
        if _is_mark(line, fenced=fenced):
            return line
        if _is_key(above) and above.rstrip().endswith((":", "=")) and _is_yes(line):
            return f"{above} {line}"
        above = line
    # Finding the code takes longer than finding that there is no mark at all.
    return _plain_mark(text) and _plain_mark(without_code(text))


def _plain_mark(text: str) -> str:
    """What counts however far down it is: a tag, or a line that says nothing else."""
    if tag := mark_in_tags(TAG.findall(ANCHOR.sub(" ", text))):
        return tag
    for found in re.finditer(r"\S.*", text):
        line = found[0].rstrip()
        if len(line) <= SHORT_LINE and not line.endswith(":") and fold(line) in _whole_lines():
            return line
        if (stated := PROPERTY.match(line[:LONGEST_LINE])) and _lists_a_tag(*stated.groups()):
            return line
    return ""


@cache
def _whole_lines() -> frozenset[str]:
    keys = product(
        ("", *_words("prefixes")), _words("marks") + _words("keys") + _words("flags"), _words("yes")
    )
    levels = product(("", *_words("levels")), _words("marks"))
    return frozenset(map("".join, (*keys, *levels)))


def _lists_a_tag(key: str, value: str) -> bool:
    return is_one_of(key, "fields", "tags") and _is_tag(value.replace(" ", ","))


def mark_in_tags(tags: Iterable[str]) -> str:
    return next((tag for tag in tags if _is_tag(tag)), "")


def mark_in_record(record: Mapping[str, object]) -> str:
    """Whatever is not a plain no counts as a yes: a wrong guess must not let a note in."""
    for key, value in record.items():
        if isinstance(value, dict) and (mark := mark_in_record(value)):
            return mark
        is_level = fold(key) in _words("levels") and _names_privacy(str(value))
        if is_level or _is_flag(key, str(value)) or (_is_key(key) and not _is_no(str(value))):
            return f"{key}: {value}"
    return ""


def _top(text: str) -> Iterator[tuple[str, bool]]:
    """Each line near the top, and whether it is inside well-fenced front matter."""
    fenced = FRONT_MATTER.match(text)
    prose = 0
    for found in re.finditer(r"\S.*", text):
        line = unicodedata.normalize("NFKC", found[0][:LONGEST_LINE])
        inside = bool(fenced and found.start() < fenced.end())
        yield line, inside
        prose += not inside and len(line.split()) > FEW_WORDS and not PROPERTY.match(line)
        if prose >= TOP_LINES:
            return


def _is_mark(line: str, *, fenced: bool) -> bool:
    words = WORD.findall(line)
    if fold(line) in _words("marks") and not line.endswith(":"):
        return True
    if _is_labelled(line):
        return True
    if len(words) == 2 and _is_key(words[0]) and _is_yes(words[1]):
        return True
    if stated := PROPERTY.match(line):
        key, value = stated.groups()
        is_setting = fenced or len(value.split()) <= FEW_WORDS
        if _is_key(key) and is_setting and not _is_no(value):
            return True
        if _lists_a_tag(key, value) or _names_privacy(value):
            return True
    inline = INLINE_PROPERTY.findall(line)
    return bool(mark_in_tags(TAG.findall(line))) or any(
        _is_flag(key, value) for key, value in inline
    )


def _is_labelled(line: str) -> bool:
    """As in "Therapy (private)", "Therapy - private" or "Confidential: do not share this"."""
    is_title = line.startswith("#") or len(line.split()) <= 2 * FEW_WORDS
    first, *rest = PARTED.split(line)
    is_stamp = bool(rest) and first.isupper() and not _is_no(rest[0])
    parts = [*BRACKETED.findall(line), *DASH.split(line)] if is_title else []
    parts += [*BRACKETED.findall(line.split()[0]), first * is_stamp]
    return not line.endswith(":") and any(fold(part) in _words("marks") for part in parts)


def _is_flag(key: str, value: str) -> bool:
    return _is_yes(value) and (fold(key) in _words("flags") or _is_key(key))


@lru_cache(maxsize=1024)
def _is_tag(tags: str) -> bool:
    """At any level of a nested one, and misspelt unless that makes another word."""
    names = (fold(name) for item in ITEM_BREAK.split(tags) for name in item.split("/"))
    return any(
        name in _words("marks")
        or (get_close_matches(name, _words("marks"), 1, SLIP) and not is_word(name))
        for name in names
    )


def _names_privacy(value: str) -> bool:
    """Whether one item of a list of values or tags is a mark, and nothing more."""
    return any(fold(item.split("/")[0]) in _words("marks") for item in ITEM_BREAK.split(value))


@lru_cache(maxsize=1024)
def _is_key(name: str) -> bool:
    folded = fold(name)
    bare = {folded, *(folded.removeprefix(prefix) for prefix in _words("prefixes"))}
    return any(
        word in _words("keys") or get_close_matches(word, _words("marks"), 1, MISSPELT)
        for word in bare
    )


def _is_yes(value: str) -> bool:
    return fold(value) in _words("yes")


def _is_no(value: str) -> bool:
    return fold(COMMENT.sub("", value)) in _words("no")
