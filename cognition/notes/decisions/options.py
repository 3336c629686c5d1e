"""The options that a record weighed, be they list items, table rows or headings."""

import re
from collections import defaultdict
from collections.abc import Sequence

from cognition.models import Thought
from cognition.notes.decisions.choice import Choice
from cognition.notes.importers.words import fold, pattern

OPTIONS = re.compile(pattern("decisions", "options"))
VERDICT = re.compile(rf"{pattern('decisions', 'verdicts')}[,:]")
BELOW = re.compile(pattern("decisions", "below"))
MERIT = re.compile(rf"{pattern('decisions', 'merits')}[,:]")

Placed = tuple[Sequence[str], str]
"""A text, after the headings and lead-ins between it and the start of its section."""


def weighs_options(paths: Sequence[Sequence[str]]) -> list[bool]:
    """For each passage's headings, whether they are such a section's. A title is none."""
    has_title = len({tuple(path[:1]) for path in paths}) == 1
    return [any(map(OPTIONS.search, path[has_title:])) for path in paths]


def options_in(thoughts: Sequence[Thought], title: str) -> tuple[str, list[str]]:
    """The heading of the first section that lists any, and the options."""
    sections: dict[str, list[Placed]] = defaultdict(list)
    for thought in thoughts:
        for depth, heading in enumerate(thought.headings):
            if OPTIONS.search(heading) and not (title and heading.endswith(title)):
                sections[heading].append((thought.headings[depth + 1 :], thought.content))
                break
    return next(((heading, _options(placed)) for heading, placed in sections.items()), ("", []))


def merits_in(thoughts: Sequence[Thought], choice: Choice) -> list[str]:
    """What is said for the chosen option, where the reason is MADR's "see below"."""
    taken = {*map(fold, choice.taken)} if BELOW.search(choice.reason) else set()
    under = (one.content for one in thoughts if taken.intersection(map(fold, one.headings[1:])))
    return list(filter(MERIT.match, under))


def _options(section: Sequence[Placed]) -> list[str]:
    is_nested = any(above for above, _ in section)
    above, first = section[0]
    if is_nested and not above and first.endswith((".", ":")):
        section = section[1:]
    named = dict.fromkeys(above[0] if above else text for above, text in section)
    if len(named) == 1 and is_nested and next(iter(named)).endswith(":"):
        return _options([(above[1:], text) for above, text in section])
    return [option for option in named if not VERDICT.match(option)]
