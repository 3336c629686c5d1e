import json
from io import StringIO

import pytest
from django.core.management import call_command

from cognition.models import Heuristic, Thought, ThoughtSearchVector
from cognition.notes.forget import forget
from cognition.search import index, indexing
from cognition.search.index import THOUGHTS
from cognition.search.indexing import count_waiting, index_waiting
from cognition.search.matches import search_rules
from cognition.search.thoughts import find_thoughts
from cognition.search.vectors import embed_thoughts
from semantics.errors import ModelUnavailable
from tests.minds import OWNER, rule, thought

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("scripted")]


def found(text):
    return list(find_thoughts(q=text))


def test_every_interface_finds_the_same_thoughts(api, lab, agent):
    by_meaning, by_word = thought("Carta de Hacienda."), thought("Did my TAXES.")
    thought("Saw a heron.")
    wanted = [by_word.pk, by_meaning.pk]
    call_command("thoughts", "taxes", "--json", stdout=(printed := StringIO()))
    assert [one["id"] for one in json.loads(printed.getvalue())] == wanted
    assert [one["id"] for one in api.get("/thoughts", {"q": "taxes"}).json()["results"]] == wanted
    assert [one.pk for one in lab.get("/lab/thoughts/", {"q": "taxes"}).context["page"]] == wanted
    listed = lab.get("/admin/cognition/thought/", {"q": "taxes"}).context["cl"].result_list
    assert {one.pk for one in listed} == {*wanted}
    assert agent.get("/thoughts").status_code == 403


def test_meaning_lists_the_nearest_first_and_leaves_out_the_far(scripted):
    cosines = {"near": 0.94, "nearest": 0.95, "far behind": 0.85}
    rules = {name: rule(f"<{name}>") for name in cosines}
    for name, cosine in cosines.items():
        scripted.near("redis", f"<{name}>", cosine)
    assert list(search_rules(Heuristic.objects.all(), "redis")) == [rules["nearest"], rules["near"]]


def test_the_nearest_is_not_listed_when_nothing_is_near(scripted):
    rule("go to bed at ten")
    scripted.near("redis", "bed", 0.7)
    assert not search_rules(Heuristic.objects.all(), "redis")


def test_words_still_match_when_the_encoder_cannot_be_loaded(scripted, monkeypatch):
    def fail(_):
        raise ModelUnavailable("It could not be loaded.")

    coffee = thought("No tomo café.")
    monkeypatch.setattr(scripted, "encode", fail)
    assert found("CAFE") == [coffee]


def test_a_long_thought_is_found_by_its_end():
    long = thought("The kettle took ages. " * 300 + "Carta de Hacienda.")
    assert found("tax") == [long]


def test_in_a_fresh_import_shared_words_and_the_small_encoder_say_what_cannot_wait(monkeypatch):
    monkeypatch.setattr(indexing, "THOUGHTS_AT_ONCE", 2)
    for number in range(6):
        thought(f"Saw heron {number}.")
    worded = thought("My tax bill came.")
    assert found("taxes bill") == [worded]
    assert count_waiting() == 5
    meant = thought("Tengo que pagar los impuestos a Hacienda.")
    embed_thoughts()
    assert set(found("paying taxes")) == {worded, meant}


def test_indexing_does_each_row_once_and_resumes(scripted):
    rule(), thought("One."), thought("Two.")
    index_waiting(limit=1)
    assert count_waiting() == 2
    index_waiting(), index_waiting()
    assert (count_waiting(), len(scripted.encoded)) == (0, 4)


@pytest.mark.parametrize("batch", [1, 2, 9])
def test_each_row_gets_its_own_vector_in_batches_of_any_size(scripted, monkeypatch, batch):
    monkeypatch.setattr(index, "BATCH", batch)
    texts = {thought(text).pk: text for text in "abcde"}
    expected = scripted.encode([*texts.values()])
    THOUGHTS.add(texts)
    stored = THOUGHTS.vectors_of(texts)
    assert [stored[pk][0].tolist() for pk in texts] == expected.tolist()


def test_another_encoders_vectors_are_replaced_and_never_read(scripted):
    heron = thought("Saw a heron.")
    scripted.near("tax", "heron", 0.99)
    assert found("tax") == [heron]
    scripted.identity = "next"
    scripted.near("tax", "heron", 0.1)
    assert found("tax") == []
    assert list(ThoughtSearchVector.objects.values_list("encoder", flat=True)) == ["next"]


def test_a_thought_that_is_erased_while_it_is_encoded_keeps_no_vector(scripted, monkeypatch):
    secret, encode = thought("A secret."), scripted.encode

    def overtaken(texts):
        forget(actor=OWNER, thought_ids=[secret.pk])
        return encode(texts)

    monkeypatch.setattr(scripted, "encode", overtaken)
    THOUGHTS.add([secret.pk])
    assert Thought.objects.get().erased and not ThoughtSearchVector.objects.exists()
