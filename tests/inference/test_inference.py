from threading import Event

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from cognition.api import thoughts as thoughts_api
from cognition.inference import pipeline
from cognition.inference.ledger import retry_failed
from cognition.inference.reader import Reader
from cognition.models import Heuristic, Run, Thought, ThoughtVector
from cognition.notes.adding import add_thought, review_thought
from cognition.reports.health import health
from cognition.search.index import THOUGHTS, encoder
from semantics import network
from semantics.errors import ModelUnavailable
from tests.minds import AGENT, OWNER, learn, thought

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("scripted_extractor", "judge")]

NOTES = [
    "If the dough sticks, add more flour.",
    "Si llueve, no saco la bici.",
    "Went to the market and bought pears.",
]


@pytest.fixture
def poisoned(monkeypatch):
    """The extractor fails on one thought, as a bug in it would."""
    extract = Reader.extract

    def extract_or_fail(self, excerpts):
        if any("poison" in excerpt.text for excerpt in excerpts):
            raise ValueError("cannot read this")
        return extract(self, excerpts)

    monkeypatch.setattr(Reader, "extract", extract_or_fail)
    return thought("poison")


def test_storing_a_thought_infers_nothing(api):
    stored = api.post("/thought/", {"content": NOTES[0], "tags": ["bread"], "project": "Bakery"})

    assert stored.status_code == 201
    assert (stored.json()["tags"], stored.json()["project"]) == (["bread"], "Bakery")
    assert not Heuristic.objects.exists()
    assert health().backlog == 1


def test_a_call_works_a_bounded_batch_and_leaves_the_rest_queued(api, monkeypatch):
    monkeypatch.setattr(thoughts_api, "THOUGHTS_PER_CALL", 2)
    for note in NOTES:
        thought(note)

    first, second = api.post("/infer").json(), api.post("/infer").json()

    assert (len(first["heuristics"]), first["remaining"]) == (2, 1)
    assert (second["heuristics"], second["remaining"]) == ([], 0)


def test_with_nothing_to_do_no_model_is_loaded_and_no_run_is_logged(monkeypatch):
    learn(*NOTES)
    monkeypatch.delattr(network, "load")

    assert learn().run.done == 0
    assert Run.objects.count() == 1


def test_the_command_sums_up_in_one_line(capsys):
    for note in NOTES:
        thought(note)

    call_command("infer")

    [line] = capsys.readouterr().out.splitlines()
    assert "read: 3, new rules: 2" in line


def test_a_thought_that_always_fails_does_not_block_the_queue(poisoned):
    thought(NOTES[0])

    with pytest.raises(CommandError, match=f"Thought {poisoned.pk} could not be read"):
        call_command("infer")

    assert Heuristic.objects.count() == 1
    assert [learn().run.failures for _ in range(3)] == [1, 1, 0]
    assert (health().failures, health().backlog) == (1, 0)
    assert (retry_failed(), health().backlog) == (1, 1)


def test_missing_models_are_one_sentence_and_lose_no_thought(api, monkeypatch):
    def unavailable(spec):
        raise ModelUnavailable("The encoder could not be downloaded.")

    monkeypatch.setattr(network, "load", unavailable)
    thought(NOTES[0])

    answer = api.post("/infer")

    assert (answer.status_code, answer.json()["detail"]) == (
        503,
        "The encoder could not be downloaded.",
    )
    assert (health().backlog, health().last_error) == (1, answer.json()["detail"])
    assert Run.objects.get().status == "failed"


def test_quotations_and_an_agents_unconfirmed_words_are_not_the_owners_beliefs():
    Thought.objects.filter(pk=thought(NOTES[0]).pk).update(voice="quoted")
    suggested = add_thought(actor=AGENT, content=NOTES[1]).row
    assert learn().rule_ids == []

    review_thought(actor=OWNER, thought_id=suggested.pk, confirm=True)

    assert len(learn().rule_ids) == 1


def test_the_size_of_a_batch_does_not_change_the_mind(monkeypatch):
    notes = [
        *NOTES,
        "Si la masa se pega, añade más harina.",
        "If the dough sticks, do not add flour.",
    ]

    def mind(batch):
        monkeypatch.setattr(pipeline, "BATCH", batch)
        with transaction.atomic():
            found = learn(*notes)
            rules = list(Heuristic.objects.order_by("id").values_list("action", "confidence"))
            transaction.set_rollback(True)
        return rules, len(found.contradiction_ids)

    assert mind(1) == mind(32)
    assert mind(2)[1] > 0


def test_thoughts_are_indexed_while_admission_keeps_the_reader_waiting(
    scripted_models, monkeypatch
):
    begun, encode, read_batch = Event(), encoder().encode, pipeline._read_batch

    def encode_and_tell(texts):
        begun.set()
        return encode(texts)

    monkeypatch.setattr(encoder(), "encode", encode_and_tell)
    monkeypatch.setattr(pipeline, "BATCH", 2)
    monkeypatch.setattr(
        pipeline, "_read_batch", lambda *given: begun.wait(30) and read_batch(*given)
    )
    monkeypatch.setattr(pipeline, "index_waiting", lambda limit: None)
    learn(*NOTES)

    assert [one.content for one in THOUGHTS.waiting(Thought.objects.all())] == NOTES[2:]


def test_a_rule_that_cannot_be_encoded_fails_only_its_thought(scripted_models, monkeypatch):
    encode = encoder().encode

    def encode_or_fail(texts):
        if "the dough sticks: add more flour" in texts:
            raise ValueError("cannot encode this")
        return encode(texts)

    monkeypatch.setattr(encoder(), "encode", encode_or_fail)
    found = learn(*NOTES)

    assert Heuristic.objects.get().action == "no saco la bici"
    assert "ValueError" in found.run.error


def test_thoughts_are_embedded_again_by_a_new_encoder():
    learn(NOTES[2])
    ThoughtVector.objects.update(encoder="an earlier encoder")

    learn()

    assert ThoughtVector.objects.get().encoder != "an earlier encoder"
