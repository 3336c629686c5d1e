"""Rules, Decisions and contradictions as lines in a terminal."""

from collections.abc import Iterator
from textwrap import shorten

from cognition.consult.decisions import Decided
from cognition.domain.contradictions import Opener
from cognition.models import Contradiction, Heuristic
from cognition.rules.contradictions import change_of_mind

LONGEST = 400


def rule_line(rule: Heuristic) -> str:
    state = rule.retired_as or ("held" if rule.held else rule.review)
    state += ", shared" if rule.shared else ""
    scores = f"confidence {rule.confidence:.2f}, utility {rule.utility:.2f}"
    return f"#{rule.pk} {rule}  [{state}, {scores}]"


def decision_line(one: Decided) -> str:
    homes = ", ".join(home.name for home in one.holds_in)
    return f"decision {one.node.pk} {one.node.name}" + (f"  [{homes}]" if homes else "")


def choice_lines(one: Decided) -> Iterator[str]:
    choice = one.choice
    rejected = "; ".join(choice.rejected)
    parts = {"chosen": choice.chosen, "because": choice.reason, "rejected": rejected}
    return (f"      {name}: {shorten(text, LONGEST)}" for name, text in parts.items() if text)


def contradiction_lines(pair: Contradiction) -> str:
    judged = pair.opened_by == Opener.JUDGE
    ground = f"score {pair.score:.2f}" if judged else pair.get_opened_by_display()
    notes = [f"Contradiction {pair.pk}: {pair.kind}, {ground}"]
    if pair.narrower:
        notes.append(f"{pair.narrower.upper()} is the narrower")
    if later := change_of_mind(pair):
        notes.append(f"a change of mind: {later.upper()} was written much later")
    return f"{'; '.join(notes)}\n  A {rule_line(pair.a)}\n  B {rule_line(pair.b)}"
