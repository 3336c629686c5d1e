"""Dates as people write them. Where day and month could swap, nothing is guessed."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from pathlib import PurePosixPath

from cognition.notes.importers import days
from cognition.notes.importers.notes import DateOrder, Options
from cognition.notes.importers.problems import Problem, gettext_noop

YEAR_FIRST = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_./ ](\d\d?)[-_./ ](\d\d?)(?![\d])")
COMPACT = re.compile(r"(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?:\d{4}|\d{6})?(?!\d)")
YEAR_LAST = re.compile(r"(?<![\d./-])(\d\d?)([-_./])(\d\d?)\2(\d{4}|\d\d)(?![\d]|[./-]\d)")
YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
SHORT_YEAR = re.compile(r"\d\d?[-/ ][^\W\d]{3,}\.?[-/ ]\d\d\b")
SPREADSHEET_DAYS = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")
SPREADSHEET_EPOCH = "1899-12-30"
UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}|\d{6})?(?:\.\d+)?")
LONGEST_DATE = 60
# What sync services and Notion add to a file's name. Its digits are no day of the writer's.
NAME_STAMP = re.compile(
    r"[._ -]*(?:sync-conflict-|(?<=[_-])conflict(?:ed)?[_-]\d|conflict-\d{8}"
    r"|[(\[][^()\[\]]*(?:conflict|konflikt)|conflicted copy"
    r"|(?<![\da-z])(?:[\da-f]{32}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$).*",
    re.IGNORECASE,
)


class Calendar:
    """Reads the dates of one file. A date such as 25/03/2025 settles the order of the others."""

    def __init__(self, options: Options, written: Iterable[str] = ()) -> None:
        self.zone = options.zone
        self.order = options.date_order or _evident_order(written)

    def read(self, written: str) -> datetime | None:
        """The moment that the text names as a whole, or None when it names no full date."""
        written = " ".join(written.split()).strip("[]<>@")
        if len(written) > LONGEST_DATE:
            return None
        try:
            moment = _count(written) or _parse(YEAR_LAST.sub(self._year_first, written, count=1))
        except (ValueError, OverflowError):
            return None
        if moment is None or not 1800 < moment.year < 2200:
            return None
        return moment if moment.tzinfo else moment.replace(tzinfo=self.zone)

    def read_field(self, *values: str) -> tuple[datetime | None, tuple[Problem, ...]]:
        """The first of the values that were meant as a date, with a warning when none is."""
        written = list(filter(None, values))
        moment = next(filter(None, map(self._read_loosely, written)), None)
        if moment or not written:
            return moment, ()
        message = gettext_noop("“%(value)s” is not a full date, so the note is left without one.")
        return None, (Problem(message, value=written[0][:LONGEST_DATE]),)

    def _read_loosely(self, written: str) -> datetime | None:
        """Failing the whole, the day that it starts with, as in a range of days."""
        day = days.DAY.match(written.lstrip("[<@"))
        return self.read(written) or (day and self.read(days.spelled_out(day)))

    def read_heading(self, heading: str, above: Sequence[str] = ()) -> datetime | None:
        """The day that a heading names, by itself or under those of its year and month."""
        if match := YEAR_FIRST.match(heading):
            return self.read("-".join(match.groups()))
        day = days.DAY.search(heading)
        if day and days.is_appointed(day):
            return None
        # Without a year in full, "1.2.24" is more often a version than a day.
        is_whole = not day or day[0] == heading or ":" in heading[day.end() :]
        may_be_whole = is_whole and YEAR.search(heading) and not heading.isdigit()
        if may_be_whole and (moment := self.read(heading)):
            return moment
        if not (day and days.has_year(day)):
            return self.read(days.across([*above, day["day"] if day else heading]))
        with suppress(Problem):
            return self.read(days.spelled_out(day))
        return None

    def read_name(self, path: PurePosixPath, daily_format: str = "") -> datetime | None:
        """The day of a daily note or a post: in its name, or in folders such as 2024/March/09."""
        name, folders = own_name(path), path.parts[:-1]
        if name in ("index", "_index") and folders:
            name, folders = folders[-1], folders[:-1]
        if day := self.read(days.by_format(name, daily_format)):
            return day
        if match := YEAR_FIRST.search(name) or COMPACT.search(name):
            return self.read("-".join(match.groups()))
        if (match := YEAR_LAST.search(name)) and len(match[4]) == 4:
            return self.read(match[0])
        return self.read_heading(name, folders)

    def _year_first(self, match: re.Match[str]) -> str:
        first, second, year = int(match[1]), int(match[3]), match[4]
        # No country writes the month first with dots.
        order = self.order or _order_of(match) or (DateOrder.DAY_FIRST if match[2] == "." else "")
        if not order and first != second:
            message = gettext_noop(
                "The date %(value)s could have the day or the month first. "
                "Say which with --date-order dmy or --date-order mdy."
            )
            raise Problem(message, value=match[0])
        day, month = (first, second) if order == DateOrder.DAY_FIRST else (second, first)
        century = "" if len(year) == 4 else "19" if year > "68" else "20"
        return f"{century}{year}-{month:02}-{day:02}"


def own_name(path: PurePosixPath) -> str:
    """The name that the writer gave a file."""
    return NAME_STAMP.sub("", path.stem) or path.stem


def _order_of(match: re.Match[str]) -> str:
    if int(match[1]) > 12:
        return DateOrder.DAY_FIRST
    return DateOrder.MONTH_FIRST if int(match[3]) > 12 else ""


def _evident_order(written: Iterable[str]) -> str:
    matches = (YEAR_LAST.search(text[:LONGEST_DATE]) for text in written)
    orders = {_order_of(match) for match in matches if match} - {""}
    return orders.pop() if len(orders) == 1 else ""


def _count(written: str) -> datetime | None:
    """A date kept as a number: Unix time in any unit, or a spreadsheet's count of days."""
    if SPREADSHEET_DAYS.fullmatch(written):
        seconds = round(float(written.replace(",", ".")) * 86400)
        return datetime.fromisoformat(SPREADSHEET_EPOCH) + timedelta(seconds=seconds)
    if len(written) in (12, 14) and COMPACT.fullmatch(written):
        return datetime.fromisoformat(f"{written[:8]}T{written[8:]}")
    match = UNIX_TIME.fullmatch(written)
    return datetime.fromtimestamp(int(match[1]), UTC) if match else None


@lru_cache(maxsize=1024)
def _parse(written: str) -> datetime | None:
    if not (YEAR.search(written) or COMPACT.match(written) or SHORT_YEAR.match(written)):
        return None
    written = YEAR_FIRST.sub(lambda day: f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}", written, count=1)
    if day := YEAR_FIRST.search(written):
        # Raises for an impossible day, which dateparser would mend by swapping day and month.
        datetime.fromisoformat(day[0])
    try:
        return datetime.fromisoformat(written)
    except ValueError:
        return _parse_words(written, year_first=bool(day))


def _parse_words(written: str, *, year_first: bool) -> datetime | None:
    import dateparser

    return dateparser.parse(
        written,
        languages=["en", "es"],
        settings={
            "PARSERS": ["absolute-time"],
            "STRICT_PARSING": True,
            "DATE_ORDER": "YMD" if year_first else "DMY",
        },
    )
