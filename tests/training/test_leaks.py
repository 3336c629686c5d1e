"""No test text, nor a near copy of one, may be trained on."""

import re
import tomllib
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.quality.cases import BUNDLED, load
from labelled.lives import read_lives
from mindbase.language.accents import unaccent
from semantics.encoder import get_encoder
from taxonomy.domain.index import NameIndex
from taxonomy.domain.names import spoken
from taxonomy.judgement import patterns

TRAINING = Path(__file__).parents[2] / "training" / "data"
RUN = 4
NEAR = 0.75
"""A near copy has this share of a text's runs of four words, on one line."""
SHORTEST = 8
"""In words. Shorter sayings are everybody's."""


def runs(text):
    words = re.findall(r"\w+", unaccent(re.sub(r"\{\w+: ", "", text)).casefold())
    return {tuple(words[at : at + RUN]) for at in range(len(words) - RUN + 1)}


def copied(tested, trained):
    lines = defaultdict(list)
    for number, line in enumerate(trained):
        for run in runs(line):
            lines[run].append(number)
    found = []
    for text in tested:
        own = runs(text)
        shared = Counter(number for run in own for number in lines.get(run, ()))
        if len(own) > SHORTEST - RUN and max(shared.values(), default=0) >= NEAR * len(own):
            found.append(text)
    return found


def held_out():
    for life in (*read_lives(BUNDLED / "lives/tuning"), *read_lives(BUNDLED / "lives/test")):
        yield from (entry.marked.body for entry in life.entries)
        yield from life.unanswered
        for lesson in life.lessons.values():
            yield from (*lesson.questions, lesson.clash, lesson.fine)
    for name in ("notes", "situations", "problems", "new-problems"):
        yield from (case["text"] for case in load(name))
    for pair in load("pairs"):
        yield from (" ".join(pair[side].values()) for side in "ab")


def test_a_copy_is_seen_through_marks_case_accents_and_an_added_word():
    text = "Nunca más dejo la caña en el coche cuando hace tanto calor"
    assert copied([text], ["uf {bad: nunca mas dejo la cana} en el coche cuando hace tanto sol"])
    assert not copied([text], ["Nunca más dejo la moto en la calle"])


def test_nothing_held_out_is_in_the_training_data():
    files = (file for file in TRAINING.rglob("*.*") if file.suffix != ".md")
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    assert copied(held_out(), lines) == []


def test_no_author_is_in_two_parts():
    files = [*TRAINING.glob("posts/*.jsonl"), *BUNDLED.glob("posts/*/*.jsonl")]
    assert len({file.name for file in files}) == len(files) > 2


def test_no_tested_name_nor_a_variant_of_one_is_trained_on():
    pairs = tomllib.loads((TRAINING / "concepts/names.toml").read_text("utf-8"))
    trained = NameIndex((name, name) for each in pairs.values() for pair in each for name in pair)
    tested = [case[side] for case in load("concept-names") for side in "ab"]
    assert [name for name in tested if trained.find(name)] == []


def test_the_patterns_names_decide_no_tested_pair():
    compared = [case for case in load("concept-names") if case["relation"] != "variant"]
    assert [c for c in compared if all(patterns.other_names(c[side]) for side in "ab")] == []


def test_no_new_concept_is_a_pattern_by_name_or_by_description():
    def is_a_pattern(concept):
        [described] = get_encoder().encode([f"{spoken(concept['name'])}: {concept['description']}"])
        return patterns.resemblance([concept["name"]], described).sum() > 0.9

    assert all(map(is_a_pattern, load("concepts")))
    assert [concept["name"] for concept in load("new-concepts") if is_a_pattern(concept)] == []
