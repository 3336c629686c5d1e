"""Setting two rules against each other, whatever was settled between them. Steps of an act."""

from cognition.domain.contradictions import Opener
from cognition.domain.relations import Relation, Verdict
from cognition.models import Contradiction, Heuristic
from cognition.rules.contradictions import between
from mindbase.audit import Act

TAKEN_ON_TRUST = Verdict(Relation.CONFLICT, 1.0)
"""For a pair that the judge did not find."""


def unsaved_contradiction(first: Heuristic, second: Heuristic, verdict: Verdict) -> Contradiction:
    """In the verdict `first` is a. In the row the older is."""
    a, b = sorted((first, second), key=lambda side: side.pk)
    narrower = {"a": first, "b": second}.get(verdict.narrower or "")
    pair = Contradiction(
        a=a,
        b=b,
        kind=verdict.relation,
        score=round(verdict.score, 3),
        narrower={a: "a", b: "b", None: ""}[narrower],
    )
    pair.open = pair.should_be_open
    return pair


def set_against(
    act: Act, first: Heuristic, second: Heuristic, opener: Opener, verdict: Verdict = TAKEN_ON_TRUST
) -> Contradiction:
    for settled in between(first.lineage_id, second.lineage_id).exclude(resolution=""):
        unsettle(act, settled)
    new = unsaved_contradiction(first, second, verdict)
    pair = Contradiction.objects.filter(a=new.a, b=new.b).first()
    if pair is None:
        # Undo keeps the contradictions that an act made, so this is what it goes back to.
        new.opened_by, new.withdrawn, new.open = opener, True, False
        pair = act.create(new)
    act.change(pair, withdrawn=False, opened_by=opener)
    act.change(pair, open=pair.should_be_open)
    return pair


def unsettle(act: Act, pair: Contradiction) -> bool:
    changed = act.change(pair, resolution="", winner="", a_scope_id=None, b_scope_id=None)
    act.change(pair, open=pair.should_be_open)
    return changed
