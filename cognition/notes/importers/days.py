"""Finding a day among other words: in a heading, a line, or the names of files and folders."""

import re
from collections.abc import Sequence
from functools import cache

from cognition.notes.importers.words import fold, is_one_of, words

YEAR = r"(?:19|20)\d\d"
ORDINAL = r"(?:st|nd|rd|th|º|°)?"
TOKEN = re.compile(rf"(\d+){ORDINAL}|([^\W\d_]+)")
TIME = r"\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?"
CHAT_STAMP = re.compile(
    rf"\[\d{{1,4}}[-./]\d\d?[-./]\d{{2,4}},\s{TIME}\] "
    rf"|\d\d?[./]\d\d?[./]\d{{2,4}},?\s{TIME} - (?=.{{1,30}}: )"
)
"""How messaging apps start a line that is copied from them."""


@cache
def _months() -> dict[str, int]:
    return {name: n for n in range(1, 13) for name in words("months", str(n))}


def is_month(name: str) -> bool:
    return fold(name) in _months()


def weekday_of(name: str) -> int | None:
    """Monday is 0. The list starts with the week in full, in each language."""
    names, folded = words("dates", "weekdays")[:14], fold(name[:20])
    return names.index(folded) % 7 if folded in names else None


def _any_of(names: Sequence[str]) -> str:
    return "(?:" + "|".join(names).replace("a", "[aá]").replace("e", "[eé]") + r")\b\.?"


_MONTH, _WEEKDAY = _any_of(list(_months())), _any_of(words("dates", "weekdays"))
DAY = re.compile(
    rf"""(?<![\w./])(?:{_WEEKDAY},?\s+)??(?P<day>
        (?P<numbers>{YEAR}[-_./ ]\d\d?[-_./ ]\d\d? | \d\d?[-./]\d\d?[-./]{YEAR} | \d\d?/\d\d?/\d\d)
        (?![./-]\d)
      | (?:\d\d?{ORDINAL}[ -](?:de\ |of\ )?{_MONTH} | {_MONTH}\ \d\d?{ORDINAL}(?![:\d]))
        (?P<year>,?[ -](?:del?\ )?{YEAR})?
    )(?!\w)(?:,?\s+{_WEEKDAY}(?=[\s\]>)]*(?:$|\d)))?""",
    re.IGNORECASE | re.VERBOSE,
)
BARE_DAY = re.compile(rf"(?:{_WEEKDAY},?\s+)?[0-3]\d/[0-3]\d(?![\d/])", re.IGNORECASE)
ORNAMENT = re.compile(
    r"^[-=*~_#]{2,} *| [-=*~_#]{2,}$|^(?:day|d[ií]a) \d+ ?[-–—:,(] ?", re.IGNORECASE
)
AFTER_DAY = re.compile(rf"[\])>]*(?:,?\s+(?:at |a las )?{TIME})?[\])>]*(?P<mark>\s*[-–—:.|]|$)?\s*")


def opening_day(line: str) -> tuple[re.Match[str], str] | None:
    """The day that a line of a diary starts with, and the rest of that line.

    "9 March 2019 was a bad day" only speaks of a day, and a pasted chat has its own.
    """
    day = None if CHAT_STAMP.match(line) else DAY.match(ORNAMENT.sub("", line).lstrip("[(<"))
    after = day and AFTER_DAY.match(day.string, day.end())
    if not (day and after):
        return None
    rest = day.string[after.end() :]
    if after["mark"] is not None or day[0].endswith("."):
        return day, rest
    goes_on = rest.startswith(",") or is_one_of(rest.partition(" ")[0], "dates", "verbs")
    return (day, rest) if has_year(day) and not goes_on else None


def has_year(day: re.Match[str]) -> bool:
    return bool(day["numbers"] or day["year"])


def is_appointed(day: re.Match[str]) -> bool:
    """Whether the words before it make it a day to come or gone by, as in "Due 9 March"."""
    before = re.findall(r"\w+", day.string[: day.start()])[-2:]
    return any(is_one_of(word, "dates", "appointing") for word in before)


def spelled_out(day: re.Match[str]) -> str:
    """In a form that needs no knowledge of any language."""
    return day["numbers"] or across([day["day"]])


def across(names: Sequence[str]) -> str:
    """The day that names such as 2024, July, 19 spell together, year first. Else empty."""
    parts: list[list[int | str]] = []
    for name in reversed(names[-3:]):
        if not (tokens := _tokens(name)):
            break
        parts.insert(0, tokens)
    tokens = [token for part in parts for token in part]
    years = {token for token in tokens if isinstance(token, int) and 1900 <= token < 2100}
    numbers = [token for token in tokens if isinstance(token, int) and token not in years]
    months = [_months()[token] for token in tokens if isinstance(token, str)]
    if len(years) != 1 or not numbers or numbers[-1] not in parts[-1]:
        return ""
    in_folder = len(parts) > 1 and any(token not in years for token in parts[-2])
    if months:
        # "2024/07 July" is a month, and "July/2024-07" too.
        is_month = len(parts) > 1 and numbers[-1] == months[-1] and parts[-1] != numbers[-1:]
        month = None if is_month and len(numbers) == 1 else months[-1]
    else:
        is_clear = len(numbers) > 1 and (in_folder or numbers[-1] > 12)
        month = numbers[-2] if is_clear and not years & set(parts[-1]) else None
    return f"{years.pop()}-{month:02}-{numbers[-1]:02}" if month else ""


def _tokens(name: str) -> list[int | str]:
    """Its numbers and months. None if it holds any word that is no part of a date."""
    tokens: list[int | str] = []
    for number, word in TOKEN.findall(name):
        if number or is_month(word):
            tokens.append(int(number) if number else fold(word))
        elif not (is_one_of(word, "dates", "weekdays") or is_one_of(word, "dates", "joints")):
            return []
    return tokens


def by_format(name: str, moment_format: str) -> str:
    """The day of a name that follows a Moment.js format, as Obsidian's settings hold them."""
    pattern = re.sub(r"\[([^\]]*)\]|Do|([YMDd])\2*|.", _piece, moment_format.rpartition("/")[2])
    try:
        found = re.fullmatch(pattern, name)
    except re.error:
        return ""
    if not found or found.groupdict().keys() != {"Y", "M", "D"}:
        return ""
    month = found["M"] if found["M"].isdigit() else _months().get(fold(found["M"]))
    return f"{'20' * (len(found['Y']) == 2)}{found['Y']}-{month}-{found['D']}" if month else ""


def _piece(piece: re.Match[str]) -> str:
    letter, size = piece[0][0], len(piece[0])
    if letter == "d":
        return r"[^\W\d]+\.?"
    if letter == "M" and size > 2:
        return r"(?P<M>[^\W\d]+)\.?"
    if piece[0] == "Do" or (letter in "MD" and size == 1):
        return rf"(?P<{letter}>\d\d?){ORDINAL}"
    return rf"(?P<{letter}>\d{{{size}}})" if piece[2] else re.escape(piece[1] or piece[0])
