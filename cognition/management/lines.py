"""Rules and contradictions as lines in a terminal."""

from cognition.domain.contradictions import Opener
from cognition.models import Contradiction, Heuristic
from cognition.rules.contradictions import change_of_mind


def rule_line(rule: Heuristic) -> str:
    state = rule.retired_as or ("held" if rule.held else rule.review)
    state += ", shared" if rule.shared else ""
    scores = f"confidence {rule.confidence:.2f}, utility {rule.utility:.2f}"
    return f"#{rule.pk} {rule}  [{state}, {scores}]"


def contradiction_lines(pair: Contradiction) -> str:
    judged = pair.opened_by == Opener.JUDGE
    ground = f"score {pair.score:.2f}" if judged else pair.get_opened_by_display()
    notes = [f"Contradiction {pair.pk}: {pair.kind}, {ground}"]
    if pair.narrower:
        notes.append(f"{pair.narrower.upper()} is the narrower")
    if later := change_of_mind(pair):
        notes.append(f"a change of mind: {later.upper()} was written much later")
    return f"{'; '.join(notes)}\n  A {rule_line(pair.a)}\n  B {rule_line(pair.b)}"
