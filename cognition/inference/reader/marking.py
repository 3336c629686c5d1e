"""From what the tagger says of each word to whole rules and episodes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, groupby

import numpy as np

from cognition.domain.marks import DEED_KINDS, RULE_KINDS, Marks, Span
from cognition.inference.reader.passages import Stretch
from cognition.inference.reader.tagger import Tagged
from cognition.inference.reader.tags import Holds, Role
from cognition.notes.importers.notes import LEAD_IN_ENDINGS
from mindbase.language.lists import read_lists
from semantics.judge import softmax
from semantics.weights import Floats

SWITCH_COST = 1.0
"""In log-odds, beyond the tagger's own doubt that a part ends here."""
KEENNESS = {Role.WHEN: 1.0, Role.WHY: 2.0}
"""In log-odds. In prose the tagger passes over conditions and reasons more than it invents them."""
NUDGES = (0.0, 1.0, 2.0, 4.0)
"""A passage that holds something is searched ever more keenly for its action or deed."""
SENTENCE_GAP = 12
"""The end of a sentence parts a condition or a reason from an action like so many words."""
LEANING = (Role.WHEN, Role.WHY, Role.SUBJECT)


@dataclass(frozen=True)
class Part:
    role: Role
    words: slice
    span: Span


@dataclass(frozen=True)
class Found:
    marks: Marks
    clarity: float
    """How sure the tagger is that these words are a lesson, and of its direction."""


def mark(stretch: Stretch, tagged: Tagged) -> list[Found]:
    """Every action and deed that the words could hold, with the parts that lean on each."""
    parts = _parts(stretch, tagged)
    actions = [part for part in parts if part.role >= Role.RULE]
    leaning: dict[Span, dict[Role, Part]] = {action.span: {} for action in actions}
    pairs = [(part, action) for part in parts if part.role < Role.RULE for action in actions]
    taken = set()
    for part, action in sorted(pairs, key=lambda pair: _gap(stretch, *pair)):
        if part.span not in taken or part.role == Role.SUBJECT:
            leaning[action.span].setdefault(part.role, part)
        taken.add(part.span)
    return [_found(tagged, action, leaning[action.span]) for action in actions]


def _found(tagged: Tagged, action: Part, leaning: dict[Role, Part]) -> Found:
    in_passage = tagged.holds[Holds.IMPLIED :].sum()
    in_words = (1 / (1 + np.exp(-tagged.lesson[action.words]))).mean()
    clarity = np.sqrt(in_passage * in_words)
    if action.role == Role.RULE:
        kind = RULE_KINDS[int(tagged.kind[action.words].mean(axis=0).argmax())]
    else:
        deed, ending = (tagged.result[p.words] for p in (action, leaning.get(Role.WHY, action)))
        results = softmax((deed.mean(axis=0) + ending.mean(axis=0)) / 2)
        kind, clarity = DEED_KINDS[int(results.argmax())], min(clarity, results.max())
    spans = (leaning[role].span if role in leaning else None for role in LEANING)
    return Found(Marks(kind, action.span, *spans), float(clarity))


def _gap(stretch: Stretch, part: Part, action: Part) -> float:
    """A condition mostly comes before its action, and a reason after it."""
    words: int = max(part.words.start - action.words.stop, action.words.start - part.words.stop)
    sentences = abs(stretch.sentence_at(part.span[0]) - stretch.sentence_at(action.span[0]))
    is_unusual = (part.span > action.span) != (part.role == Role.WHY)
    return (1 + words + SENTENCE_GAP * sentences) * (2 if is_unusual else 1)


def _parts(stretch: Stretch, tagged: Tagged) -> list[Part]:
    if not tagged.words:
        return []
    scores = np.log(softmax(tagged.role) + 1e-9) + [KEENNESS.get(role, 0.0) for role in Role]
    for nudge in NUDGES:
        roles = _best_path(scores + nudge * (np.arange(len(Role)) >= Role.RULE), tagged.edge)
        parts = list(_runs(stretch, tagged.words, roles))
        if any(part.role >= Role.RULE for part in parts):
            return parts
    return []


def _best_path(scores: Floats, edges: Floats) -> list[int]:
    """Viterbi, in which a change of role costs less where the tagger sees an edge."""
    switches = 1 - np.eye(len(Role))
    best, origins = scores[0], []
    for word, edge in zip(scores[1:], edges[1:], strict=True):
        arrivals = best + switches * min(0.0, edge - SWITCH_COST)
        origins.append(arrivals.argmax(axis=1))
        best = arrivals.max(axis=1) + word
    path = [int(best.argmax())]
    for origin in reversed(origins):
        path.append(int(origin[path[-1]]))
    return path[::-1]


def _runs(stretch: Stretch, words: Sequence[Span], roles: Sequence[int]) -> Iterator[Part]:
    """A lead-in may begin an item's action, a heading may not, and neither is one by itself."""
    text, joining = stretch.text, read_lists(__package__, "lexicon")["joining"]

    def is_edge(word: int) -> bool:
        said = text[slice(*words[word])].casefold()
        return said in joining or said in ",;"

    for role, run in groupby(range(len(words)), key=lambda word: Role(roles[word])):
        own = list(run)
        in_body = [word for word in own if words[word][0] >= stretch.body_start]
        if role >= Role.RULE and not (in_body and stretch.heading.endswith(LEAD_IN_ENDINGS)):
            own = in_body
        # "If" opening an action is its own condition, which must stay with it.
        own = own if role >= Role.RULE else list(dropwhile(is_edge, own))
        own = list(dropwhile(is_edge, own[::-1]))[::-1]
        if role != Role.OUTSIDE and len(own) >= (2 if role == Role.WHY else 1):
            yield Part(role, slice(own[0], own[-1] + 1), (words[own[0]][0], words[own[-1]][1]))
