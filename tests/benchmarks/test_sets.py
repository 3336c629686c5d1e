import json
import re

import pytest

from benchmarks.quality.cases import BUNDLED, load
from benchmarks.quality.matching import labelled_rules
from cognition.domain.relations import Relation


@pytest.mark.parametrize("name", sorted(path.stem for path in BUNDLED.glob("*.jsonl")))
def test_a_set_has_as_many_distinct_cases_as_its_page_says(name):
    page = (BUNDLED / "README.md").read_text(encoding="utf-8")
    stated = int(re.search(rf"\| `{name}` \| (\d+) \|", page)[1])
    cases = [json.dumps(case) for case in load(name)]
    assert len(cases) == len(set(cases)) == stated


def test_labelled_rules_are_spans_of_their_note():
    for note in load("notes"):
        for rule in labelled_rules(note):
            assert rule.action
            assert rule.action in note["text"]
            assert rule.condition in note["text"]


def test_only_an_exception_names_a_narrower_side():
    for pair in load("pairs"):
        is_exception = Relation(pair["relation"]) is Relation.EXCEPTION
        assert pair["narrower"] in (("a", "b") if is_exception else (None,))


def test_every_concept_has_problems_and_every_problem_a_known_concept():
    named = {problem["concept"] for problem in load("problems")}
    assert named == {concept["name"] for concept in load("concepts")}


def test_every_rule_has_a_situation_and_some_situations_have_no_rule():
    named = {situation["rule"] for situation in load("situations")}
    assert named == {None, *(rule["id"] for rule in load("consult-rules"))}
