"""Excerpts to stretches, stretches to marks, marks to proposals and episodes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from cognition.domain.episodes import Telling
from cognition.domain.marks import Marks, words
from cognition.domain.ports import Excerpt, Extraction
from cognition.domain.rules import Candidate, Origin, RuleType
from cognition.inference.reader.marking import Found, mark
from cognition.inference.reader.passages import Stretch, stretches
from cognition.inference.reader.tagger import Tagged, tag
from cognition.inference.reader.tags import Holds
from cognition.notes.importers.words import pattern
from mindbase.language.accents import unaccent
from mindbase.language.lists import read_lists
from taxonomy.domain.phrases import language_of

LESSON_BAR = 0.6
"""The clarity that a proposal needs."""
DEED_BAR = 0.2
"""The chance that a passage must have of holding a deed, for its episodes to be kept."""
SHORT_HEADING = 5
"""In words."""
OPTIONS = re.compile(pattern("decisions", "options"))


def read_excerpts(excerpts: Sequence[Excerpt]) -> list[Extraction]:
    parted = [list(stretches(excerpt)) for excerpt in excerpts]
    tags = tag(stretch.text for each in parted for stretch in each)
    return [_read(e.text, each, tags) for e, each in zip(excerpts, parted, strict=True)]


def _read(written: str, parted: Sequence[Stretch], tags: Mapping[str, Tagged]) -> Extraction:
    candidates: list[Candidate] = []
    episodes: dict[Telling, str] = {}
    for stretch in parted:
        tagged = tags[stretch.text]
        if tagged.holds[Holds.NOTHING] > 1 - DEED_BAR:
            continue
        found = [each for each in mark(stretch, tagged) if _is_whole(stretch, each.marks)]
        for marks in (each.marks for each in found if not each.marks.is_rule):
            episodes.setdefault(marks.telling(stretch.text), _quote(written, stretch, marks))
        candidates += _lessons(written, stretch, found)
    return Extraction(_each_once(candidates), episodes)


def _is_whole(stretch: Stretch, marks: Marks) -> bool:
    """A word alone is a scrap, and an action that announces a list is completed by its items."""
    start, end = marks.then
    announces = stretch.text[end - 1 :].strip().endswith(":") and end >= len(stretch.text) - 1
    scrap = len(re.findall(r"\w+", stretch.text[start:end])) < (1 if marks.when else 2)
    return not (announces or scrap)


def _lessons(written: str, stretch: Stretch, found: Sequence[Found]) -> Iterator[Candidate]:
    """A writer who states a rule has said what the episode beside it teaches."""
    clear = [e for e in found if e.clarity >= LESSON_BAR and _teaches(stretch, e.marks)]
    stated = [each for each in clear if each.marks.is_rule]
    ended = [each.marks for each in found if not each.marks.is_rule and each.marks.why]
    for each in stated or clear:
        marks, text = _with_its_reversal(stretch, each.marks), stretch.text
        story = ended[0] if ended and len(stated) == 1 and not marks.why else None
        told = [words(text, span) for span in (story.then, story.why)] if story else []
        yield Candidate(
            marks.wording(text, language_of(text)),
            _quote(written, stretch, marks, story or marks),
            Origin.STATED if stated else Origin.IMPLIED,
            rationale="; ".join(told) or words(text, marks.why),
            type=RuleType(marks.kind) if stated else RuleType.RULE,
            firmness=_firmness(stretch, marks) if stated else 0.5,
            clarity=round(each.clarity, 2),
        )


def _teaches(stretch: Stretch, marks: Marks) -> bool:
    """A deed teaches by its ending, and an option that is only listed was not taken up."""
    if not marks.is_rule:
        return marks.teaches and bool(marks.why)
    is_bare = not (marks.when or marks.why or _has("firm", stretch.body))
    return not (is_bare and OPTIONS.search(stretch.heading))


def _with_its_reversal(stretch: Stretch, marks: Marks) -> Marks:
    """Without its "Never:", an item would say the opposite, so this is not left to the tagger."""
    is_short = len(stretch.heading.split()) <= SHORT_HEADING
    if not (marks.is_rule and is_short and _has("reversing", stretch.heading)):
        return marks
    if marks.when and marks.when[0] < stretch.body_start:
        return marks
    then = (max(marks.then[0], stretch.body_start), marks.then[1])
    return replace(marks, subject=(0, len(stretch.heading)), then=then)


def _quote(written: str, stretch: Stretch, *marked: Marks) -> str:
    spans = [s for m in marked for s in (m.then, m.when, m.why, m.subject) if s]
    in_body = [span for span in spans if span[1] > stretch.body_start]
    return written[slice(*stretch.written(in_body))]


def _firmness(stretch: Stretch, marks: Marks) -> float:
    """Read from the action's sentence: "never" in a condition or a reason makes nothing firm."""
    own = stretch.sentence_at(marks.then[1] - 1)
    around = (
        word[0]
        for word in re.finditer(r"\w+", stretch.text)
        if stretch.sentence_at(word.start()) == own
        and not any(span and span[0] <= word.start() < span[1] for span in (marks.when, marks.why))
    )
    said = " ".join(around)
    return 0.0 if _has("hedged", said) else 1.0 if _has("firm", said) else 0.5


def _has(listed: str, text: str) -> bool:
    said = " ".join(re.findall(r"\w+", unaccent(text).casefold()))
    return any(f" {each} " in f" {said} " for each in read_lists(__package__, "lexicon")[listed])


def _each_once(candidates: Sequence[Candidate]) -> list[Candidate]:
    firsts: dict[str, Candidate] = {}
    for candidate in candidates:
        firsts.setdefault(candidate.wording.fingerprint, candidate)
    return list(firsts.values())
