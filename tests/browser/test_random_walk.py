"""Whatever is clicked, in whatever order, the page says what is stored."""

import random

import pytest
from playwright.sync_api import expect

from cognition.domain.triage import DAILY_BATCH
from cognition.models import Contradiction, Heuristic, Mode
from tests.browser.acts import click, follow, press, redrawn, reviews, switch_mode, toast
from tests.minds import contradiction, rule

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("scripted_models")]

STEPS = 80
VERDICTS = {"Approve": "approved", "Reject": "rejected"}


class Walk:
    """It keeps its own account of the reviews and the mode, and of what Undo should restore."""

    def __init__(self, page, chance):
        self.page, self.chance = page, chance
        self.reviews, self.mode, self.skipped = (
            reviews(),
            Mode.objects.get(current=True).name,
            set(),
        )
        self.earlier = None

    def moves(self):
        moves = [self.open_another_page, self.reload, self.change_mode]
        if self.page.locator("tr[data-row]").count():
            moves += [self.decide_a_row] * 2 + [self.decide_a_selection]
        if self.page.locator("#proposal").count():
            moves += [self.decide_the_proposal] * 2 + [self.skip]
        return moves + [self.undo] * (5 if self.earlier else 0)

    def note(self, actions=(), verdict=None):
        self.earlier = dict(self.reviews), self.mode, set(self.skipped)
        before = dict(self.reviews)
        self.reviews |= dict.fromkeys(actions, VERDICTS.get(verdict))
        if actions and self.reviews == before:
            self.earlier = None

    def open_another_page(self):
        route = self.chance.choice([["Rules"], ["Review"], ["Review", "All waiting"]])
        for link in route:
            follow(self.page, link)
        self.earlier = None

    def reload(self):
        self.page.reload()
        self.earlier = None

    def change_mode(self):
        self.note()
        others = Mode.objects.exclude(name=self.mode).values_list("name", flat=True)
        self.mode = self.chance.choice(list(others))
        switch_mode(self.page, self.mode)

    def some_rows(self, most):
        rows = self.page.locator("tr[data-row]").all()
        rows = self.chance.sample(rows, min(most, len(rows)))
        verdict = self.chance.choice(list(VERDICTS))
        self.note([row.locator(".then > a").inner_text() for row in rows], verdict)
        return rows, verdict

    def decide_a_row(self):
        [row], verdict = self.some_rows(1)
        click(self.page, verdict, row)

    def decide_a_selection(self):
        rows, verdict = self.some_rows(3)
        for row in rows:
            row.get_by_role("checkbox").check()
        click(self.page, f"{verdict} the selected")

    def proposal(self):
        return self.page.locator("#proposal dd").last.inner_text()

    def decide_the_proposal(self):
        verdict = self.chance.choice(list(VERDICTS))
        self.note([self.proposal()], verdict)
        press(self.page, verdict[0].lower())

    def skip(self):
        self.note()
        self.skipped.add(self.proposal())
        press(self.page, "s")

    def undo(self):
        (self.reviews, self.mode, self.skipped), self.earlier = self.earlier, None
        with redrawn(self.page):
            self.page.keyboard.press("u")
        expect(toast(self.page)).to_contain_text("Undone: ")

    def count(self, place, name):
        link = self.page.locator(place).get_by_role("link", name=name).first
        return int("".join(link.locator(".count").all_text_contents()) or 0)

    def check(self):
        mode = Mode.objects.get(current=True)
        assert (reviews(), mode.name) == (self.reviews, self.mode)
        assert self.page.locator("#current-mode").input_value() == self.mode
        waiting = {action for action, review in self.reviews.items() if review == "pending"}
        shown = {r for r in Heuristic.objects.filter(active=True) if not mode.lens.hides_because(r)}
        pairs = [pair for pair in Contradiction.objects.all() if {pair.a, pair.b} <= shown]
        left = len(waiting - self.skipped)
        today = min(left, max(DAILY_BATCH - (len(self.reviews) - left), 0))
        assert self.count(".menu", "Review") == today
        assert self.count(".menu", "Contradictions") == len(pairs)
        rows = set(self.page.locator("td.then > a").all_inner_texts())
        if "/review/" in self.page.url:
            assert self.count(".tabs", "All waiting") == len(waiting)
            assert rows == (waiting if "waiting" in self.page.url else set())
        else:
            assert rows == {each.action for each in shown}
            assert self.page.locator("#results [role=status]").inner_text().split()[0] == str(
                len(shown)
            )


def test_the_counts_follow_a_random_walk(visit):
    rules = [rule(f"do {number}") for number in range(26)]
    for a, b in zip(rules[:8], rules[8:16], strict=True):
        contradiction(a, b)
    walk, taken = Walk(visit("/lab/review/"), random.Random(16)), set()
    for _step in range(STEPS):
        move = walk.chance.choice(walk.moves())
        move()
        walk.check()
        taken.add(move.__name__)
    assert len(taken) == 8
