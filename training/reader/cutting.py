"""Parts of a marked passage, with the marks that still hold in them."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from cognition.domain.marks import Marks, Span
from cognition.inference.reader.passages import BODY_CHARACTERS
from labelled.marks import Marked
from mindbase.language.sentences import sentence_ends

LINE, LONGEST_LINE = 110, 220
"""In characters: the longest text that counts as a line already, and the longest cut to one."""
RULES_CUT, UNMARKED_CUT = 0.3, 0.6


def stretches(passage: Marked, *, headed: bool = True) -> Iterator[Marked]:
    """Whole sentences, as many at once as the reader takes."""
    bounds = _bounds(passage)
    start = bounds[0]
    for end, following in zip(bounds[1:], [*bounds[2:], None], strict=True):
        if following is None or following - start > BODY_CHARACTERS:
            yield from _part(passage, (start, end), headed=headed)
            start = end


def lines(passage: Marked, random: Random) -> Iterator[Marked]:
    """Whole passages alone would teach the tagger that a short one holds no episode."""
    if len(passage.body) <= LINE:
        return
    if not passage.marks and random.random() < UNMARKED_CUT:
        bounds = _bounds(passage)
        first = random.randrange(len(bounds) - 1)
        end = bounds[min(first + random.randint(1, 2), len(bounds) - 1)]
        yield Marked(passage.text[bounds[first] : end].strip()[:LONGEST_LINE])
    for marks in passage.marks:
        start, end = marks.extent
        wanted = random.random() < RULES_CUT if marks.is_rule else marks.why or not marks.teaches
        if wanted and start >= passage.body_start and end - start <= LONGEST_LINE:
            for part in _part(replace(passage, marks=(marks,)), (start, end), headed=False):
                text = part.text[0].upper()[0] + part.text[1:] + random.choice(("", "."))
                yield Marked(text, part.marks)


def _bounds(passage: Marked) -> list[int]:
    ends = (0, *sentence_ends(passage.body.rstrip()), len(passage.body))
    return [passage.body_start + end for end in ends]


def _part(passage: Marked, span: Span, *, headed: bool) -> Iterator[Marked]:
    """Nothing, if the cut would go through an action or a deed."""
    body = passage.text[slice(*span)].lstrip()
    start, end = span[1] - len(body), span[1]
    leans = any(marks.extent[0] < passage.body_start for marks in passage.marks)
    heading = passage.text[: passage.body_start] if headed or leans else ""

    def moved(place: Span | None) -> Span | None:
        if place and place[1] <= (end if start == len(heading) else len(heading)):
            return place
        if place and start <= place[0] and place[1] <= end:
            return place[0] - start + len(heading), place[1] - start + len(heading)
        return None

    kept = []
    for marks in passage.marks:
        if then := moved(marks.then):
            when, why, subject = map(moved, (marks.when, marks.why, marks.subject))
            lost_its_ending = marks.why and not why and not marks.is_rule
            kept.append(Marks("did" if lost_its_ending else marks.kind, then, when, why, subject))
        elif marks.then[0] < end and start < marks.then[1]:
            return
    yield Marked(heading + body, tuple(kept), len(heading))
