from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from cognition.consult.not_relevant import mark_not_relevant
from cognition.models import NotRelevant, SituationSearchVector
from cognition.notes.forget import forget
from cognition.review.feedback import give_feedback
from mindbase.models import Event
from tests.consult.minds import GIVE, HAGGLING, REFUSE, ask, ids, rule
from tests.minds import AGENT, OWNER, thought

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("scripted")]


def mark(made, situation=HAGGLING):
    return mark_not_relevant(actor=OWNER, situation=situation, heuristic_id=made.pk)


def test_a_marked_rule_stays_out_of_like_situations_only(scripted):
    give, refuse = rule(*GIVE), rule(*REFUSE)
    mark(give)
    answer = ask("Me piden un descuento.")
    assert ids(answer.applicable) == [refuse.pk]
    assert [marked.rule for marked in answer.not_relevant] == [give]
    scripted.near(HAGGLING, "Haggling at the market", 0.84)
    assert give.pk in ids(ask("Haggling at the market").applicable)


def test_a_mark_outlives_an_edit_but_changes_neither_the_past_nor_an_agents_answer():
    give = rule(*GIVE)
    before = timezone.now()
    mark(give)
    give_feedback(actor=OWNER, heuristic_id=give.pk, verdict="modify", changes={"action": "give 5"})
    assert ask(HAGGLING).applicable == []
    assert ask(HAGGLING, as_of=before).applicable and ask(HAGGLING, AGENT).applicable


def test_the_next_precedent_takes_a_marked_ones_place():
    noted = [thought(f"Gave discount {number}.") for number in range(4)]
    mark_not_relevant(actor=OWNER, situation=HAGGLING, thought_id=noted[3].pk)
    assert [one.thought for one in ask(HAGGLING).precedents] == noted[2::-1]


def test_the_lab_marks_and_gives_again_without_losing_the_situation(lab):
    give = rule(*GIVE)
    page = lab.post("/lab/consult/", {"situation": HAGGLING, "rule": give.pk}).text
    assert "Left out as not relevant" in page and "Rules that apply" not in page
    assert HAGGLING in lab.get("/lab/consult/not-relevant/").text
    pressed = {"situation": HAGGLING, "unmark": NotRelevant.objects.get().pk}
    assert "Rules that apply" in lab.post("/lab/consult/", pressed).text


def test_the_api_marks_once_and_either_way_back_erases_the_situation(api):
    given = {"situation": HAGGLING, "heuristic_id": rule(*GIVE).pk}
    first, again = (api.post("/not-relevant", given, format="json") for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 200)
    assert api.get("/not-relevant").json()["results"] == [first.json()]
    undone = api.post("/undo", {"act": first["Mind-Act"]}, format="json")
    assert api.post("/undo", {"act": undone["Mind-Act"]}, format="json").status_code == 409
    second = api.post("/not-relevant", given, format="json").json()
    assert not ask(HAGGLING).applicable
    assert [api.delete(f"/not-relevant/{second['id']}").status_code for _ in range(2)] == [204, 404]
    assert ask(HAGGLING).applicable and not SituationSearchVector.objects.exists()
    assert HAGGLING not in str(list(Event.objects.values()))


def test_the_command_marks_lists_and_undoes():
    give, listed = rule(*GIVE), StringIO()
    call_command("notrelevant", HAGGLING, "--rule", str(give.pk), stdout=StringIO())
    call_command("notrelevant", stdout=listed)
    pk = NotRelevant.objects.get().pk
    assert listed.getvalue() == f"#{give.pk} {give}, for “{HAGGLING}”  [mark {pk}]\n"
    call_command("notrelevant", "--undo", str(pk), stdout=StringIO())
    assert not NotRelevant.objects.exists()


def test_forgetting_what_was_marked_erases_the_situation():
    source = (give := rule(*GIVE)).lineage.evidence.get().thought_id
    mark(give), mark_not_relevant(actor=OWNER, situation=HAGGLING, thought_id=source)
    forget(actor=OWNER, thought_ids=[source])
    assert not NotRelevant.objects.exists()


@pytest.mark.parametrize(
    ("given", "status"),
    [
        ({}, 400),
        ({"heuristic_id": 1, "thought_id": 1}, 400),
        ({"heuristic_id": 1, "thought_id": 1, "decision_id": 1}, 400),
        ({"decision_id": 10**9}, 404),
        ({"heuristic_id": 10**9}, 404),
        ({"thought_id": 10**9}, 404),
    ],
)
def test_a_mark_names_one_thing_that_exists_and_is_the_owners(api, agent, given, status):
    given = {"situation": HAGGLING, **given}
    assert api.post("/not-relevant", given, format="json").status_code == status
    assert agent.post("/not-relevant", given, format="json").status_code == 403
