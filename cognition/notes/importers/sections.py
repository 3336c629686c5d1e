"""Where in a text its reading has got to: under which headings, and on which day."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from cognition.notes.importers import days
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.problems import Problem, gettext_noop


@dataclass(frozen=True)
class Section:
    level: float
    heading: str
    names_a_day: bool = False
    day: datetime | None = None
    """None too when the day that it names cannot be told: no other day may stand in for it."""
    is_line: bool = False


class Sections:
    def __init__(self, calendar: Calendar, own_day: datetime | None, *, one_day: bool) -> None:
        self.calendar = calendar
        self.own_day = own_day
        self.one_day = one_day
        self.warnings: tuple[Problem, ...] = ()
        self._open: list[Section] = []

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(section.heading for section in self._open if section.heading)

    @property
    def day(self) -> datetime | None:
        dating = next((s for s in reversed(self._open) if s.names_a_day), None)
        if not dating:
            return self.own_day
        same = self.own_day and dating.day and self.own_day.date() == dating.day.date()
        return self.own_day if same else dating.day

    @property
    def is_under_a_dated_heading(self) -> bool:
        return any(section.names_a_day and not section.is_line for section in self._open)

    def is_another_weekday(self, text: str) -> bool:
        """A diary may go on from a dated day with only the names of the next ones."""
        day = self.day if any(section.names_a_day for section in self._open) else None
        return bool(day and days.weekday_of(text) not in (None, day.weekday()))

    def close(self, level: float) -> None:
        self._open = [above for above in self._open if above.level < level]

    def enter(self, level: float, heading: str) -> None:
        self.close(level)
        self._open.append(Section(level, heading, *self._dating(heading)))

    def enter_line(self, line: str, *, as_heading: bool) -> None:
        """A line that starts with a day ends the day of the last such line."""
        is_weekday = self.is_another_weekday(line)
        deepest = self._open[-1].level if self._open else 0
        level = next((above.level for above in self._open if above.is_line), deepest + 0.5)
        self.close(level)
        heading = line if as_heading else ""
        try:
            dating = self._unclear(line) if is_weekday else self._dating(line)
        except Problem:
            dating = self._unclear(line)
        self._open.append(Section(level, heading, *dating, is_line=True))

    @contextmanager
    def item(self) -> Iterator[None]:
        """A day that a list item starts with holds for that item and its children alone."""
        before = list(self._open)
        yield
        if any(section.is_line and section not in before for section in self._open):
            self._open = before

    def _dating(self, heading: str) -> tuple[bool, datetime | None]:
        if self.one_day:
            return False, None
        if day := self.calendar.read_heading(heading, self.headings):
            return True, day
        if self.is_another_weekday(heading):
            return self._unclear(heading)
        named = days.DAY.search(heading)
        if not (days.BARE_DAY.match(heading) or (named and not days.is_appointed(named))):
            return False, None
        if named and not days.has_year(named) and (named.start() or named[0].endswith(" may")):
            return False, None
        return self._unclear(heading)

    def _unclear(self, heading: str) -> tuple[bool, None]:
        message = gettext_noop(
            "The day of “%(value)s” is not clear, so the text below it has no date. "
            "Write it with its year, or set --date-order."
        )
        self.warnings = self.warnings or (Problem(message, value=heading[:60]),)
        return True, None
