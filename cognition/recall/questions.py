"""What the judge is asked about two rules, each as a premise and a hypothesis.

Asked about two whole rules at once, it takes opposite situations for a contradiction. So actions
and situations are asked about apart.
"""

from cognition.domain.rules import Wording

Question = tuple[str, str]


def about_actions(first: Wording, second: Wording) -> Question:
    """Does doing as the first rule says amount to doing as the second says, or rule it out?

    A standing rule may hold its situation inside its action ("never deploy on Fridays"), so it is
    set against the whole of the other rule.
    """
    return whole(first), (_plain(second.action) if first.condition else whole(second))


def about_situations(first: Wording, second: Wording) -> Question | None:
    """Whenever the first rule applies, does the second? None when it always does."""
    if not second.condition:
        return None
    premise = f"If {_plain(first.condition)}" if first.condition else _plain(first.action)
    return premise, f"If {_plain(second.condition)}"


def whole(wording: Wording) -> str:
    action = _plain(wording.action)
    return f"If {_plain(wording.condition)}, {action}" if wording.condition else action


def _plain(part: str) -> str:
    return " ".join(part.split()).strip(" .,;:")
