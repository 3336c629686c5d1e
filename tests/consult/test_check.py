import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from cognition.consult.check import check_draft
from cognition.domain.windows import LONGEST, windows
from cognition.models import Thought, ThoughtSearchVector
from mindbase.refusals import Refusal
from tests.consult.minds import GIVE, HOTFIX, NO_FRIDAYS, REFUSE, place, rule, settled
from tests.minds import AGENT, OWNER

BACKUP = ("una migración borra datos", "hago una copia de seguridad antes")
PLAN = """---
status: proposed
---
# Release plan

The team consists of four people.

## Rollout

- We will deploy the new checkout on Friday afternoon.
- To save time, we will drop the old tables without taking a backup.

```sh
deploy --friday
```
"""


@pytest.fixture(autouse=True)
def models(scripted, rule_judge):
    for words in ("deploy", "drop", "migración"):
        scripted.near("do not deploy", words, 0.99)
    scripted.reading = 0.99
    rule_judge.says("will deploy", "breaks", "do not deploy")
    rule_judge.says("will: deploy", "breaks", "do not deploy")
    rule_judge.says("without taking a backup", "breaks", "copia de seguridad")
    rule_judge.says("production is down", "keeps", "production is down")
    rule_judge.says("give her ten", "breaks", "refuse")


def clashes(draft, **options):
    checked = check_draft(actor=OWNER, draft=draft, **options)
    return [(one.text, clash.rule) for one in checked.passages for clash in one.against]


def test_a_plan_shows_which_passages_go_against_which_rules(api, lab, tmp_path):
    fridays, backup = rule(*NO_FRIDAYS), rule(*BACKUP)

    answer = api.post("/check", {"draft": PLAN}, format="json").json()
    against = [[one["heuristic"]["id"] for one in p["against"]] for p in answer["passages"]]
    assert against == [[], [fridays.pk], [backup.pk]]
    assert answer["passages"][1]["headings"] == ["Release plan", "Rollout"]

    page = lab.post("/lab/check/", {"draft": PLAN}).text
    assert "2 clashes" in page and "<mark>We will deploy the new checkout" in page

    (file := tmp_path / "plan.md").write_text(PLAN)
    call_command("checkdraft", str(file), "--json", stdout=(printed := StringIO()))
    assert json.loads(printed.getvalue()) == answer
    with pytest.raises(CommandError) as raised:
        call_command("checkdraft", str(file), "--strict", stdout=(text := StringIO()))
    assert raised.value.returncode == 3 and "goes against" in text.getvalue()


def test_a_plan_that_keeps_the_rules_passes(lab):
    rule(*NO_FRIDAYS), rule(*BACKUP)
    plan = "We will not deploy on Friday.\n\nWe will take a full backup before dropping the tables."
    assert "found nothing against" in lab.post("/lab/check/", {"draft": plan}).text


def test_only_approved_rules_are_held_against_a_draft(lab):
    rule(*NO_FRIDAYS, approved=False)
    assert clashes(PLAN) == []
    assert "no approved rule" in lab.post("/lab/check/", {"draft": PLAN}).text


def test_a_rule_that_the_mode_hides_is_still_held_against_a_draft(api, lab, tmp_path):
    rule(*NO_FRIDAYS, type="bias")
    draft = "We will deploy on Friday."
    for mode, hidden in (("analysis", "The mode suppresses its type."), ("all", "")):
        answer = api.post("/check", {"draft": draft, "mode": mode}, format="json").json()
        assert [one["hidden"] for one in answer["passages"][0]["against"]] == [hidden]
        page = lab.post("/lab/check/", {"draft": draft, "mode": mode}).text
        assert ("Hidden by the mode" in page) == bool(hidden)
    (file := tmp_path / "plan.md").write_text(draft)
    call_command("checkdraft", str(file), "--mode", "analysis", stdout=(text := StringIO()))
    assert "The mode analysis hides this rule" in text.getvalue()


@pytest.mark.parametrize(("frame", "found"), [("Not again: ", 1), ("Do again: ", 0)])
def test_planning_a_deed_again_goes_against_its_warning(db, rule_judge, frame, found):
    rule("Friday", f"{frame}deployed at five")
    rule_judge.says("will deploy", "keeps", "deployed at five")
    assert len(clashes("We will deploy on Friday.")) == found


def test_the_judge_reads_only_the_rules_that_lie_near_a_passage(db, rule_judge):
    rule(*NO_FRIDAYS), rule(*GIVE)
    clashes(PLAN)
    assert {claim for _, claim in rule_judge.asked} == {"If it is Friday, do not deploy"}
    assert not any("four people" in text for text, _ in rule_judge.asked)


def test_the_passage_that_gave_a_rule_brings_it_near_except_for_agents(db, scripted, rule_judge):
    scripted.near("tax", "file early", 0.6)
    early = rule("", "file early", shared=True)
    rule_judge.says("will wait", "breaks", "file early")
    draft = "We will wait with the tax return."
    assert clashes(draft) == []
    gave = Thought.objects.filter(evidence__heuristic=early)
    gave.update(content="The tax fine came.")
    ThoughtSearchVector.objects.filter(row__in=gave).delete()
    assert clashes(draft) == [(draft, early)]
    assert check_draft(actor=AGENT, draft=draft).clashes == 0


def test_more_passages_ask_no_more_of_the_database(db):
    rule(*NO_FRIDAYS), clashes(PLAN)

    def queries(passages):
        with CaptureQueriesContext(connection) as captured:
            clashes("- We never deploy on Friday.\n" * passages)
        return len(captured)

    assert queries(30) == queries(1)


def test_a_list_item_is_read_with_the_words_that_lead_into_it(db):
    fridays = rule(*NO_FRIDAYS)
    assert clashes("We will:\n\n- deploy on Friday") == [("We will: deploy on Friday", fridays)]
    assert clashes("We will never:\n\n- deploy on Friday") == []


def test_a_passage_under_an_exception_breaks_no_rule(db):
    general = rule(*NO_FRIDAYS)
    settled(general, rule(*HOTFIX), "exception", narrower="b")
    assert clashes("It is Friday and production is down, so we will deploy the fix now.") == []
    assert [broken for _, broken in clashes("We will deploy the redesign on Friday.")] == [general]


def test_a_rule_of_another_project_is_not_held_against_it(db):
    give, refuse = rule(*GIVE), rule(*REFUSE)
    scopes = {"a_scope": place("project", "Bakery"), "b_scope": place("project", "Studio")}
    settled(give, refuse, "scoped", **scopes)
    draft = "The client asked for a discount and we will give her ten per cent off."
    assert [broken for _, broken in clashes(draft, project="Studio")] == [refuse]
    assert clashes(draft, project="Bakery") == []


@pytest.mark.parametrize(
    ("draft", "cause"),
    [
        ("word " * 5000, "the limit is 20000"),
        ("- ship\n" * 201, "201 passages"),
        ("# Only a title", "no prose"),
        (">" * 200 + " deep", "levels deep"),
    ],
)
def test_a_draft_past_a_limit_is_refused_with_the_cause(db, draft, cause):
    with pytest.raises(Refusal, match=cause) as raised:
        check_draft(actor=OWNER, draft=draft)
    assert raised.value.field == "draft"


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), (b"\xff\xfe", "not UTF-8")])
def test_the_command_names_what_is_wrong_with_a_file(tmp_path, content, cause):
    if content:
        (tmp_path / "plan").write_bytes(content)
    with pytest.raises(CommandError, match=cause):
        call_command("checkdraft", str(tmp_path / "plan"))


PIECES = st.sampled_from(["Sí.", "word", " ", "\n", "¿no? ", "x" * 600, "a b " * 200, "\u2028"])


@given(st.lists(PIECES).map("".join), st.integers(1, 400))
def test_windows_are_bounded_quotes_that_lose_nothing(text, size):
    cut = list(windows(text, size))
    assert all(window in text and 0 < len(window) <= LONGEST + 2 for window in cut)
    assert "".join("".join(cut).split()) == "".join(text.split())
