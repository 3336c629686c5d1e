"""Check: does a draft's clash with a typed rule show, and does a fine sentence pass?"""

from collections.abc import Callable, Sequence

from benchmarks.quality import Options, Table, yardstick
from benchmarks.quality.diaries import current_lessons, type_lessons, undone
from benchmarks.quality.metrics import count
from benchmarks.quality.scratch import scratch_mind
from cognition.consult.check import check_draft
from cognition.domain.search import sentence
from labelled.lives import Life
from mindbase.actors import COMMAND_LINE
from semantics.encoder import get_encoder
from semantics.judge import Answer, get_judge

Method = Callable[[Life, Sequence[str]], list[set[str]]]
"""For each text, the lessons that it is said to go against."""


def run(options: Options) -> list[Table]:
    lives = yardstick.lives(options)
    with scratch_mind():
        rows = [
            [name, *_scores(method, lives)]
            for name, method in (("nearest rule, stock judge", _plain), ("check", _checked))
        ]
    columns = ["method", "clashes found", "fine sentences flagged", "flags with the right rule"]
    return [Table("Drafts against typed rules", columns, rows)]


def _scores(method: Method, lives: Sequence[Life]) -> list[str]:
    found, alarms, right = [], [], []
    for life in lives:
        lessons = {name: life.lessons[name] for name in current_lessons(life)}
        clashes = {name: lesson.clash for name, lesson in lessons.items() if lesson.clash}
        fine = [lesson.fine for lesson in lessons.values() if lesson.fine]
        flags = method(life, [*clashes.values(), *fine])
        for name, flagged in zip([*clashes, *[""] * len(fine)], flags, strict=True):
            right += [each == name for each in flagged]
            if name:
                found.append(name in flagged)
            else:
                alarms.append(bool(flagged))
    return [count(found), count(alarms), count(right)]


def _checked(life: Life, texts: Sequence[str]) -> list[set[str]]:
    with undone():
        names = type_lessons(life)
        drafts = [check_draft(actor=COMMAND_LINE, draft=text) for text in texts]
    return [{names[c.rule.pk] for each in d.passages for c in each.against} for d in drafts]


def _plain(life: Life, texts: Sequence[str]) -> list[set[str]]:
    rules = {name: sentence(wording) for name, wording in current_lessons(life).items()}
    cosines = get_encoder().encode(texts) @ get_encoder().encode(list(rules.values())).T
    nearest = [list(rules)[position] for position in cosines.argmax(axis=1)]
    chances = get_judge().judge([(t, rules[name]) for t, name in zip(texts, nearest, strict=True)])
    return [
        {name} if answer == Answer.CONTRADICTION else set()
        for name, answer in zip(nearest, chances.argmax(axis=1), strict=True)
    ]
