"""A mind that an earlier encoder embedded. Its vectors point the opposite way, so a mix shows."""

from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
import pytest

from cognition.consult.asking import consult
from cognition.inference.pipeline import infer
from cognition.models import Heuristic, RuleVector, Thought
from cognition.recall import comparing
from cognition.review.authoring import write_rule
from cognition.search.matches import search_rules, search_thoughts
from semantics.encoder import Encoder, get_encoder, get_search_encoder
from taxonomy.domain.data import read as read_data
from taxonomy.judgement.patterns import PROBE
from taxonomy.services.classify import classify_text
from taxonomy.services.vocabulary import add_term
from tests.faults.minds import ACT, NOTES, halting, has_halted, jobs_left, portrait
from tests.minds import OWNER, learn
from tests.site.minds import eventually

ANGER = {"condition": "I am angry", "action": "I wait a day before I reply"}
ENFADO = {"condition": "estoy enfadado", "action": "espero un día antes de responder"}


def opposite_vectors():
    encode = Encoder.encode
    return patch.object(Encoder, "encode", lambda self, texts: -encode(self, texts))


@contextmanager
def earlier_encoder():
    with (
        patch.object(get_encoder(), "identity", "earlier"),
        patch.object(get_search_encoder(), "identity", "earlier"),
        opposite_vectors(),
    ):
        yield


@pytest.fixture
def upgraded(db):
    with earlier_encoder():
        add_term(actor=OWNER, kind="domain", name="Cooking", description="Food and recipes.")
        learn(*NOTES[:3])
        classify_text(text="A soup")


def test_search_and_consult_answer_as_they_will_after_the_next_inference(upgraded):
    def found():
        rules = search_rules(Heuristic.objects.all(), NOTES[4])
        thoughts = search_thoughts(Thought.objects.all(), NOTES[4])
        answer = consult(actor=OWNER, situation="I am angry at an email and want to reply now.")
        return rules[0].action, thoughts[0].content, answer.applicable[0].match

    at_once = found()
    assert at_once[:2] == (ANGER["action"], NOTES[2])
    infer(actor=OWNER)
    assert found() == at_once


def test_classification_reads_the_vocabulary_anew(upgraded):
    domains = classify_text(text="A recipe for cooking lentil soup")["IN_DOMAIN"]
    assert domains[0].node.name == "Cooking"


def test_active_recall_finds_a_duplicate_across_the_change(upgraded):
    assert not write_rule(actor=OWNER, **ENFADO).created
    assert {*RuleVector.objects.values_list("encoder", flat=True)} == {get_encoder().identity}


def test_a_rule_from_a_process_still_on_the_earlier_encoder_is_not_missed(db):
    """As when a lab was left open through an upgrade."""
    acting = comparing.acting

    def overtaken(*arguments):
        with patch.object(comparing, "acting", acting), earlier_encoder():
            if not Heuristic.objects.exists():
                write_rule(actor=OWNER, **ANGER)
        return acting(*arguments)

    with patch.object(comparing, "acting", overtaken):
        assert not write_rule(actor=OWNER, **ENFADO).created


def test_the_shipped_pattern_definitions_are_this_encoders():
    first = next(iter(read_data("patterns").values()))
    [fresh] = get_encoder().encode([": ".join(first["en"])])
    with PROBE.open("rb") as file, np.load(file) as shipped:
        assert (shipped["definitions"][:, 0] @ fresh).max() > 0.99


def test_doctor_notices_and_a_worker_finishes_what_a_killed_run_began(read, undisturbed):
    def outdated():
        [(count,)] = read.sql("SELECT count(*) FROM cognition_rulevector WHERE encoder = 'earlier'")
        return count

    for table in ("cognition_rulevector", "cognition_thoughtvector"):
        read.sql(f"UPDATE {table} SET encoder = 'earlier'")
    at_first = outdated()
    assert "another encoder" in read.run("doctor")

    with halting(read, "infer", within="reembed_rules", before=ACT, number=2) as process:
        assert has_halted(process)
    assert 0 < outdated() < at_first

    with read.running("worker"):
        eventually(lambda: not outdated() and not jobs_left(read))
    assert portrait(read) == undisturbed
