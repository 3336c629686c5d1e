"""Rules as lines in a terminal."""

from cognition.models import Heuristic


def rule_line(rule: Heuristic) -> str:
    state = rule.retired_as or ("held" if rule.held else rule.review)
    state += ", shared" if rule.shared else ""
    scores = f"confidence {rule.confidence:.2f}, utility {rule.utility:.2f}"
    return f"#{rule.pk} {rule}  [{state}, {scores}]"
