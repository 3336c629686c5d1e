"""Decisions: does a question find the right record, and check catch a rejected option?"""

from collections import defaultdict
from collections.abc import Callable, Iterator

from benchmarks.quality import Options, Table
from benchmarks.quality.diaries import undone
from benchmarks.quality.metrics import count
from benchmarks.quality.records import Team, teams
from benchmarks.quality.scratch import scratch_mind
from cognition.consult.check import check_draft
from cognition.consult.decisions import Decisions
from cognition.consult.query import Query
from cognition.consult.view import View
from cognition.domain.modes import EVERYTHING
from cognition.models import Source
from cognition.notes.decisions.choice import key_words
from cognition.search.overlap import overlaps, stems
from mindbase.actors import COMMAND_LINE
from taxonomy.models import Node
from taxonomy.services.sharing import share_node
from taxonomy.services.vocabulary import project_named

Method = Callable[[str], list[int]]
"""The Decisions that it gives for a text, best first."""
Outcomes = dict[tuple[str, str], list[list[bool]]]
"""For a set and a method: for each column, how each case came out."""

OWNERS, AGENTS = View(EVERYTHING), View(EVERYTHING, for_agent=True)


def run(options: Options) -> list[Table]:
    asked: Outcomes = defaultdict(lambda: [[], []])
    checked: Outcomes = defaultdict(lambda: [[], [], [], []])
    with scratch_mind():
        every = sorted(teams(options), key=lambda team: team.folder is None)
        for team, stranger in zip(every, [*every[1:], *every[:1]], strict=True):
            with undone():
                _measure(team, stranger, asked, checked)
    questions = ["right decision first", "silent when none applies"]
    drafts = [
        "rejected option flagged",
        "fine drafts flagged",
        "another team's flagged",
        "flags with the right decision",
    ]
    return [
        Table("Questions", ["records", "method", *questions], list(_rows(asked))),
        Table("Drafts", ["records", "method", *drafts], list(_rows(checked))),
    ]


def _measure(team: Team, stranger: Team, asked: Outcomes, checked: Outcomes) -> None:
    files, name = team.import_records(), team.name if team.folder else "model-written"
    project = project_named(actor=COMMAND_LINE, name=team.name)
    share_node(actor=COMMAND_LINE, node=project, shared=True)
    for method, find in _finders().items():
        right, silent = asked[name, method]
        for question, file in team.cases("questions"):
            right.append([files[pk] for pk in find(question)[:1]] == [file])
        silent += [not find(question) for question in team.unanswered]
    for method, flag in (("check", _checked), ("the option's words", _worded)):
        found, alarms, unrelated, apt = checked[name, method]
        unrelated += [bool(flag(draft)) for draft, _ in stranger.cases("against")[::2]]
        for draft, file in [*team.cases("against"), *((t, "") for t, _ in team.cases("fine"))]:
            flagged = [files[pk] == file for pk in flag(draft)]
            apt += flagged
            (found if file else alarms).append(any(flagged) if file else bool(flagged))


def _finders() -> dict[str, Method]:
    def consulting(view: View) -> Method:
        return lambda text: [
            b.decision.node.pk for b in Decisions.at(view).bearing_on(Query(text))[0]
        ]

    return {
        "consult": consulting(OWNERS),
        "consult, as an agent": consulting(AGENTS),
        "keywords": _by_keywords,
    }


def _by_keywords(text: str) -> list[int]:
    """Over each whole record."""
    notes = Node.objects.filter(pk__in=Decisions(OWNERS).in_force()).values_list("pk", "origin")
    texts = {pk: Source.objects.get(thoughts=origin) for pk, origin in notes}
    whole = {pk: f"{note.title} {note.text}" for pk, note in texts.items()}
    shared = overlaps(stems(text), whole, len(whole))
    return sorted(shared, key=lambda pk: (-shared[pk], pk))


def _checked(draft: str) -> list[int]:
    passages = check_draft(actor=COMMAND_LINE, draft=draft).passages
    return [one.decision.node.pk for passage in passages for one in passage.against_decisions]


def _worded(draft: str) -> list[int]:
    """It holds at least half of the words of a rejected option that the chosen one lacks."""
    decisions, said = Decisions(OWNERS), key_words(draft)
    return [
        pk
        for pk, one in decisions.load(decisions.in_force().values_list("pk", flat=True)).items()
        for owns in [[key_words(o) - key_words(one.choice.chosen) for o in one.choice.rejected]]
        if any(own and 2 * len(own & said) >= len(own) for own in owns)
    ]


def _rows(outcomes: Outcomes) -> Iterator[list[str]]:
    return ([*names, *map(count, columns)] for names, columns in outcomes.items())
