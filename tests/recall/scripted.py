"""A rule judge that goes by the words of a text and of a rule."""

import pytest

from cognition.domain.stance import Opinion
from cognition.recall import answers, stances

SURE = {"keeps": Opinion(0.98, 0.01, 0.99), "breaks": Opinion(0.01, 0.98, 0.99)}
UNRELATED = Opinion(0.01, 0.01, 0.01)


class ScriptedStances:
    def __init__(self):
        self.asked, self._script = [], []

    def says(self, text, stance, rule):
        """Of any text and rule that hold these words. The last script wins."""
        self._script.insert(0, (text, rule, SURE[stance]))

    def opinions(self, questions):
        self.asked += questions
        return [self._opinion(*question) for question in questions]

    def _opinion(self, text, rule):
        said = (opinion for a, b, opinion in self._script if a in text and b in rule)
        return next(said, UNRELATED)


@pytest.fixture
def rule_judge(monkeypatch):
    judge = ScriptedStances()
    for module in (stances, answers):
        monkeypatch.setattr(module, "opinions", judge.opinions)
    return judge
