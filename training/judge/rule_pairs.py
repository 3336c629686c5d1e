"""Draws labelled pairs of rules from the corpus."""

import unicodedata
from collections.abc import Iterable, Iterator
from random import Random

import numpy as np

from cognition.domain.rules import Wording
from training.judge import rule_corpus as corpus
from training.judge.projection import closeness
from training.judge.rule_corpus import LANGUAGES, Actions, Advice, Family, Pair, Reading, Situations

SITUATION_ROLES = {
    "ss": (Situations.SAME, 50),
    "nn": (Situations.SAME, 3),
    "oo": (Situations.SAME, 2),
    "uu": (Situations.SAME, 12),
    "ns": (Situations.FIRST_NARROWER, 25),
    "us": (Situations.FIRST_NARROWER, 4),
    "os": (Situations.APART, 22),
    "un": (Situations.APART, 20),
}
"""The roles of a family that two rules may take, what that makes them, and how often to."""
ACTION_ROLES = {
    "aa": (Actions.SAME, 29),
    "xx": (Actions.SAME, 2),
    "ax": (Actions.EXCLUSIVE, 24),
    "xa": (Actions.EXCLUSIVE, 21),
    "ac": (Actions.UNRELATED, 12),
    "ca": (Actions.UNRELATED, 12),
}
PARAPHRASED_ROLES = "sau"
CONJUNCTIONS = {"en": ("if", "when", "whenever"), "es": ("si", "cuando", "siempre que")}
MARKERS = frozenset((corpus.FOLDER / "markers.txt").read_text(encoding="utf-8").split())
MINED_NEIGHBOURS = 6
TOO_CLOSE = 0.68
"""Rules this close often do repeat or contradict each other, wherever they were written."""


def written(*, held_back: bool, per_family: int, random: Random) -> list[Pair]:
    """Pairs whose two rules come from one family, or from one line of advice."""
    families = [family for family in corpus.families() if family.held_back == held_back]
    advice = [line for line in corpus.advice() if line.held_back == held_back]
    return [
        *(_from_family(family, random) for family in families for _ in range(per_family)),
        *(pair for line in advice for pair in _from_advice(line)),
    ]


def roughened(pairs: Iterable[Pair], random: Random) -> list[Pair]:
    return [_roughen(pair, random) for pair in pairs]


def _from_family(family: Family, random: Random) -> Pair:
    options = [roles for roles in SITUATION_ROLES if set(roles) <= set(family.roles)]
    [situation] = random.choices(options, [SITUATION_ROLES[roles][1] for roles in options])
    [action] = random.choices(list(ACTION_ROLES), [share for _, share in ACTION_ROLES.values()])
    languages = [random.choice(LANGUAGES)] * 2
    repeats = any(map(_repeats, (situation, action)))
    if not repeats and random.random() < 0.36:
        languages = random.sample(LANGUAGES, 2)
    conditions = _pick(family, situation, languages, random)
    actions = _pick(family, action, languages, random)
    first, second = (
        _recast(*rule, random) for rule in zip(conditions, actions, languages, strict=True)
    )
    if first == second:
        return _from_family(family, random)
    return Pair(first, second, SITUATION_ROLES[situation][0], ACTION_ROLES[action][0])


def _repeats(roles: str) -> bool:
    """Whether both rules take one role whose entries differ in meaning, and so the same entry."""
    return roles[0] == roles[1] and roles[0] not in PARAPHRASED_ROLES


def _pick(family: Family, roles: str, languages: list[str], random: Random) -> list[str]:
    firsts, seconds = (
        family.roles[r][language] for r, language in zip(roles, languages, strict=True)
    )
    first = random.choice(firsts)
    if _repeats(roles):
        return [first, first]
    reworded = [wording for wording in seconds if wording != first]
    return [first, random.choice(reworded if reworded and random.random() < 0.8 else seconds)]


def _recast(condition: str, action: str, language: str, random: Random) -> Wording:
    """People also type the "if", or leave the condition inside the action."""
    chance = random.random()
    if not condition or chance > 0.2:
        return Wording(condition, action)
    opening = condition.split()[0]
    if opening not in MARKERS and not opening.endswith("ing"):
        condition = f"{random.choice(CONJUNCTIONS[language])} {condition}"
    elif opening.endswith("ing") and opening not in MARKERS:
        condition = f"when {condition}"
    if chance > 0.12:
        return Wording(condition, action)
    return Wording("", f"{action} {condition}" if chance > 0.03 else f"{condition}, {action}")


def _from_advice(line: Advice) -> Iterator[Pair]:
    for number, wording in enumerate(line.same):
        for other in line.same[number + 1 :]:
            yield Pair(wording, other, Situations.SAME, Actions.SAME)
        for other in line.opposite:
            yield Pair(wording, other, Situations.SAME, Actions.EXCLUSIVE)
        for other in line.related:
            yield Pair(wording, other, Situations.UNKNOWN, Actions.UNRELATED)


def neighbours(*, held_back: bool) -> list[Pair]:
    """What a full mind mostly asks about: close rules that were written apart, and so agree."""
    random = Random(0)
    # Bad advice often does clash with other lines. Training bears that noise; calibration cannot.
    opposites = 0 if held_back else 1
    sources: list[tuple[bool, list[Wording]]] = [
        (line.held_back, line.same + line.related + line.opposite[:opposites])
        for line in corpus.advice()
    ]
    sources += [(family.held_back, _members(family, random)) for family in corpus.families()]
    pool = [
        (number, held, wording)
        for number, (held, wordings) in enumerate(sources)
        if held_back or not held
        for wording in wordings
    ]
    drawn = written(held_back=False, per_family=6, random=Random(0))
    akin = [pair for pair in drawn if pair.reading != Reading.COMPATIBLE]
    near = closeness([wording for *_, wording in pool], akin)
    origins = np.array([number for number, *_ in pool])
    scores = np.where(origins[:, None] == origins, -1, near)
    scores[scores > TOO_CLOSE] = -1
    found = {
        frozenset((wording, pool[index][2])): Pair(
            wording, pool[index][2], Situations.UNKNOWN, Actions.UNRELATED
        )
        for (_, held, wording), row in zip(pool, scores, strict=True)
        if held == held_back
        for index in np.argsort(-row)[:MINED_NEIGHBOURS]
    }
    return [pair for key, pair in found.items() if len(key) == 2]


def _members(family: Family, random: Random) -> list[Wording]:
    return [
        Wording(
            random.choice(family.roles["s"][language]), random.choice(family.roles[role][language])
        )
        for role, language in zip("ac", random.sample(LANGUAGES, 2), strict=True)
    ]


def _roughen(pair: Pair, random: Random) -> Pair:
    """Neither order, capitals nor accents may give the answer away."""

    def rough(wording: Wording) -> Wording:
        parts = [wording.condition, wording.action]
        if random.random() < 0.12:
            parts = [unicodedata.normalize("NFD", part).replace("\u0301", "") for part in parts]
        if random.random() < 0.5 and not wording.action.startswith(("I ", "I'")):
            parts[1] = parts[1][0].swapcase() + parts[1][1:]
        return Wording(*parts)

    roughened = Pair(rough(pair.first), rough(pair.second), pair.situations, pair.actions)
    return roughened.swapped() if random.random() < 0.5 else roughened
