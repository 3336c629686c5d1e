from datetime import UTC, datetime
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from cognition.models import Episode, Heuristic, Thought, ThoughtSearchVector
from cognition.notes.adding import add_thought
from cognition.notes.forget import forget
from mindbase.audit import acting
from tests.consult.minds import GIVE, HAGGLING, REFUSE, ask, ids, rule, settled
from tests.minds import AGENT, OWNER, thought

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("scripted")]

ASKED = "Should I take this rush job?"
TOLD = "Said yes to the rush job. Regretted it by Wednesday."
DAY = datetime(2025, 3, 4, 12, tzinfo=UTC)


def episode(noted, deed, ending, result="bad"):
    return Episode.objects.create(
        thought=noted, deed=deed, ending=ending, result=result, quote=noted.content
    )


@pytest.fixture
def regretted():
    noted = thought(TOLD, timestamp=DAY)
    episode(noted, "Said yes to the rush job", "Regretted it by Wednesday")
    return noted


def precedents(situation=ASKED, **options):
    return [one.thought for one in ask(situation, **options).precedents]


def test_every_interface_gives_the_passage_with_its_date_and_ending(api, lab, regretted):
    thought("Saw a heron.")
    [given] = api.post("/consult", {"situation": ASKED}, format="json").json()["precedents"]
    assert datetime.fromisoformat(given.pop("timestamp")) == DAY
    assert given == {
        "thought_id": regretted.pk,
        "quote": TOLD,
        "result": "bad",
        "ending": "Regretted it by Wednesday",
        "later": None,
    }
    page = lab.post("/lab/consult/", {"situation": ASKED}).text
    assert all(part in page for part in ("<mark>Regretted it", "went badly", "4 Mar 2025"))
    call_command("consult", ASKED, stdout=(text := StringIO()))
    assert f"2025-03-04  “{TOLD}”" in text.getvalue() and "ended badly" in text.getvalue()


def test_an_agent_gets_none(agent, regretted):
    answer = agent.post("/consult", {"situation": ASKED}, format="json")
    assert "precedents" not in answer.json() and "Wednesday" not in answer.text
    assert precedents(actor=AGENT) == []


def test_the_best_three_come_first_and_a_copy_counts_once(scripted):
    noted = {cosine: thought(f"Day <{cosine}>.") for cosine in (0.93, 0.96, 0.92, 0.94)}
    for cosine in noted:
        scripted.near(ASKED, f"<{cosine}>", cosine)
    copy = thought("Day <0.96>.", source="copy")
    assert precedents() == [copy, noted[0.94], noted[0.93]]
    assert ask(ASKED).precedents[0].result == "unknown"


def test_one_far_behind_the_best_is_left_out_and_a_loose_best_is_called_so(lab, scripted):
    noted = {cosine: thought(f"Day <{cosine}>.") for cosine in (0.8, 0.95)}
    for cosine in noted:
        scripted.near(ASKED, f"<{cosine}>", cosine)
    assert precedents() == [noted[0.95]]
    page = lab.post("/lab/consult/", {"situation": ASKED, "thought": noted[0.95].pk}).text
    assert "The nearest in your notes" in page and precedents() == [noted[0.8]]


def test_a_passage_that_holds_every_word_of_a_short_situation_counts(scripted):
    holding, _ = thought("A day. Never commit secrets."), thought("A day. Saw a heron.")
    scripted.near("secrets", "A day", 0.76)
    assert precedents("secrets") == [holding]


def test_a_passage_with_an_episode_goes_before_one_that_is_as_near(regretted):
    plain = thought("Another rush job.")
    assert precedents() == [regretted, plain]


@pytest.mark.parametrize(("reading", "is_first"), [(0.99, True), (0.01, False)])
def test_the_judge_moves_a_passage_by_whether_its_lesson_applies(scripted, reading, is_first):
    gave = rule("", "sleep on it").lineage.evidence.get().thought
    plain = thought("A long day.")
    scripted.near(ASKED, gave.content, 0.82)
    scripted.near(ASKED, plain.content, 0.855)
    scripted.reading = reading
    assert precedents()[0] == (gave if is_first else plain)


def test_only_the_owners_own_present_words_are_precedents():
    add_thought(actor=AGENT, content="A rush job went well.")
    Thought.objects.filter(pk=thought("A rush job, said she.").pk).update(voice="quoted")
    Thought.objects.filter(pk=thought("A rush job, since deleted.").pk).update(gone=True)
    assert precedents() == []


def test_a_forgotten_passage_leaves_no_vector(regretted):
    assert precedents() == [regretted]
    forget(actor=OWNER, thought_ids=[regretted.pk])
    assert precedents() == [] and not ThoughtSearchVector.objects.exists()


def test_as_of_gives_the_passages_that_the_mind_held_then(regretted):
    then = timezone.now()
    newer = thought("Another rush job.")
    with acting(OWNER, "import") as act:
        act.change(regretted, gone=True)
    assert (precedents(as_of=then), precedents()) == ([regretted], [newer])


def test_a_long_thought_is_quoted_in_part_without_the_ending_of_another_part():
    long = thought("Lent Rob the ladder, came back bent. " + "The kettle took ages. " * 90 + TOLD)
    Episode.objects.create(thought=long, deed="Lent", result="bad", quote="Lent Rob the ladder")
    [given] = ask(ASKED).precedents
    assert given.quote.endswith(TOLD) and "ladder" not in given.quote
    assert given.result == "unknown"


def test_of_two_episodes_the_nearer_gives_the_ending():
    noted = thought("Fixed the tap, flooded the floor. Refused a rush job, slept well.")
    episode(noted, "Fixed the tap", "flooded the floor")
    episode(noted, "Refused a rush job", "slept well", "good")
    assert ask(ASKED).precedents[0].ending == "slept well"


def test_the_passage_of_a_dropped_rule_points_to_the_one_that_was_kept():
    give, refuse = rule(*GIVE), rule(*REFUSE)
    settled(give, refuse, "keep_b")
    later = {one.quote: one.later for one in ask(HAGGLING).precedents}
    assert later == {f"If {', '.join(GIVE)}.": refuse, f"If {', '.join(REFUSE)}.": None}


def test_one_press_makes_a_rule_of_the_lesson_which_then_applies(lab, regretted):
    assert 'data-key="m"' in lab.post("/lab/consult/", {"situation": ASKED}).text
    page = lab.post("/lab/consult/", {"situation": ASKED, "make_rule": regretted.pk}).text
    made = Heuristic.objects.approved().get()
    assert (made.condition, made.action) == (ASKED, "Not again: Said yes to the rush job")
    assert (made.rationale, made.lineage.evidence.get().quote) == (
        "Regretted it by Wednesday",
        TOLD,
    )
    assert "Rules that apply" in page and 'data-key="m"' not in page


def test_a_passage_without_a_lesson_gives_its_own_words_and_can_be_undone(api):
    given = {"situation": ASKED, "thought_id": thought("Rush jobs pay double.").pk}
    made = api.post("/consult/rule", given, format="json")
    assert (made.status_code, made.json()["action"]) == (201, "Rush jobs pay double.")
    api.post("/undo", {"act": made["Mind-Act"]}, format="json")
    assert ask(ASKED).applicable == []


def test_a_passage_that_gave_a_proposal_approves_it_instead():
    proposed = rule(*GIVE, approved=False)
    source = proposed.lineage.evidence.get().thought_id
    call_command("consult", HAGGLING, "--make-rule", str(source), stdout=StringIO())
    assert ids(ask(HAGGLING).applicable) == [Heuristic.objects.approved().get().pk] == [proposed.pk]


def test_only_the_owner_makes_a_rule_and_only_from_a_thought_that_exists(api, agent, regretted):
    given = {"situation": ASKED, "thought_id": regretted.pk}
    assert agent.post("/consult/rule", given, format="json").status_code == 403
    assert api.post("/consult/rule", {**given, "thought_id": 10**9}, "json").status_code == 404
