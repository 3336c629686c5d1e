"""From tags to proposals and episodes, with a tagger that is scripted by marked text."""

import numpy as np
import pytest

from cognition.domain.marks import DEED_KINDS, RULE_KINDS
from cognition.domain.ports import Excerpt
from cognition.inference.reader import Reader, reading
from cognition.inference.reader.tagger import WORD, Tagged
from cognition.inference.reader.tags import Holds, Role
from labelled.marks import parse
from labelled.roles import holds_of, role_at

SURE = 20.0


@pytest.fixture
def read(monkeypatch):
    def tagged(marked):
        words = [word.span() for word in WORD.finditer(marked.text)]
        owners = [role_at(marked, end) for _, end in words]
        kinds = [RULE_KINDS.index(m.kind) if m and m.is_rule else 0 for m, _ in owners]
        results = [DEED_KINDS.index(m.kind) if m and not m.is_rule else 0 for m, _ in owners]
        return Tagged(
            holds=np.eye(len(Holds))[holds_of(marked)],
            words=words,
            role=SURE * np.eye(len(Role))[[role for _, role in owners]],
            edge=np.zeros(len(words)),
            lesson=np.full(len(words), SURE),
            kind=np.eye(len(RULE_KINDS))[kinds],
            result=SURE * np.eye(len(DEED_KINDS))[results],
        )

    def read(body, heading=""):
        marked = parse(body, heading)
        monkeypatch.setattr(reading, "tag", lambda texts: {marked.text: tagged(marked)})
        return Reader().extract([Excerpt(marked.body, (marked.heading,))])[0]

    return read


def parts(extraction):
    return [(c.wording.condition, c.wording.action, c.rationale) for c in extraction.candidates]


def test_parts_in_other_sentences_are_kept_and_quoted(read):
    found = read("Slow. The ((kiln)) again. {I stay with it} when [it is on]. <It sticks>. Tea.")

    assert parts(found) == [("it is on", "kiln: I stay with it", "It sticks")]
    assert found.candidates[0].quote == "The kiln again. I stay with it when it is on. It sticks."


def test_each_of_two_rules_gets_its_own_condition(read):
    found = read("Si [hace viento], {saco la cometa}; si | [llueve], {vamos al museo}.")

    assert parts(found) == [("hace viento", "saco la cometa", ""), ("llueve", "vamos al museo", "")]


def test_an_episode_is_framed_in_the_language_of_its_note(read):
    found = read("[Con la marea baja] {bad: dejé el bote en la rampa} y <se lo llevó el agua>.")

    lesson = ("Con la marea baja", "No repetir: dejé el bote en la rampa", "se lo llevó el agua")
    assert (parts(found), found.candidates[0].origin) == ([lesson], "implied")
    assert [episode.result for episode in found.episodes] == ["bad"]


def test_a_stated_rule_takes_the_episode_beside_it_for_its_reason(read):
    found = read("{bad: Lent the saw} and <it rusted>. | {No more lending}.")

    assert parts(found) == [("", "No more lending", "Lent the saw; it rusted")]
    assert [episode.deed for episode in found.episodes] == ["Lent the saw"]


def test_a_deed_with_no_ending_is_kept_and_teaches_nothing(read):
    found = read("{did: Booked the ferry for June}.")

    assert (parts(found), [episode.result for episode in found.episodes]) == ([], ["unknown"])


def test_an_item_continues_its_lead_in(read):
    assert parts(read("{check the spare}", "[Before a dive]:")) == [
        ("Before a dive", "check the spare", "")
    ]


@pytest.mark.parametrize("heading", ["Never:", "Don'ts", "Things to avoid", "Qué evitar"])
def test_an_item_keeps_the_heading_that_reverses_it(read, heading):
    [(_, action, _)] = parts(read("{lend the van}", heading))
    assert action == f"{heading.rstrip(':')}: lend the van"


def test_a_part_takes_in_no_heading_and_no_joining_word(read):
    found = read(
        "Ask first}. | {Then wait if} [when it is late], <because nobody minds>.", "{Consent"
    )
    assert [action for _, action, _ in parts(found)] == ["Ask first", "Then wait"]
    assert parts(found)[1] == ("it is late", "Then wait", "nobody minds")


def test_an_action_that_announces_a_list_is_no_rule(read):
    assert parts(read("When [booking], {always send a message with}:")) == []


@pytest.mark.parametrize(
    ("text", "kind", "firmness"),
    [
        ("{Jamás conduzco con sueño}.", "rule", 1),
        ("If [a knot slips], {I retie it}, because <they never recover>.", "rule", 0.5),
        ("I never saw such rain. {preference: I usually like to walk}.", "preference", 0),
    ],
)
def test_a_rule_has_a_type_and_a_firmness(read, text, kind, firmness):
    [rule] = read(text).candidates
    assert (rule.type, rule.firmness) == (kind, firmness)
