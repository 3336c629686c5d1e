import pytest

from cognition.notes.ingest import ingest
from taxonomy.models import Link, Node
from tests.minds import OWNER

MADR = """# Keep a spare
## Context and Problem Statement
Ticket: https://example.org/7

One disk holds every order. It failed.
## Decision Outcome
Chosen option: a standby copy.
"""
NYGARD = """# 3. Keep a spare
Date: 2024-05-20
## Status
Accepted
## Context
One disk holds every order.
## Decision
We will keep a standby copy.
"""
SPANISH = """# ADR-003: Keep a spare
**Estado:** Aceptado
## Contexto
One disk holds every order.
## DECISIÓN
Una copia en espera.
"""


def entities():
    return sorted(Node.objects.filter(origin__isnull=False).values_list("kind", "name"))


@pytest.mark.parametrize("record", [MADR, NYGARD, SPANISH])
def test_a_record_proposes_a_decision_and_the_problem_that_it_solves(vault, record):
    vault.write("shop/docs/adr/0003-spare.md", record)
    ingest(actor=OWNER, paths=[vault / "shop/docs/adr"])
    solved = Link.objects.get(relation="SOLVED_BY")
    assert (solved.source.name, solved.target.name) == (
        "One disk holds every order.",
        "Keep a spare",
    )
    assert solved.target.links.get(relation="BELONGS_TO").target.name == "shop"
    assert not solved.target.confirmed


def test_a_record_gives_its_decision_once_it_is_accepted_and_only_once(vault):
    vault.write("a.md", "---\nstatus: proposed\n---\n" + MADR)
    vault.ingest()
    assert entities() == [("problem", "One disk holds every order.")]
    for text in (MADR, MADR.replace("standby", "second")):
        vault.write("a.md", "---\nstatus: accepted\n---\n" + text)
        vault.ingest()
        assert [kind for kind, _ in entities()] == ["decision", "problem"]


def test_a_note_with_a_problem_section_proposes_an_open_problem(vault):
    vault.write("a.md", "# The oven again\n## Problem\nWe have one oven.")
    vault.write("b.md", "# A trip\n## Context\nIt was May.")
    vault.ingest()
    assert entities() == [("problem", "The oven again")]


def test_a_problem_is_named_by_a_whole_sentence_and_a_cut_name_is_mended(vault):
    whole = "Packagers (e.g. Debian) need one file."
    record = MADR.replace("One disk holds every order.", whole)
    vault.write("a.md", record)
    vault.ingest()
    assert ("problem", whole) in entities()
    Node.objects.filter(name=whole).update(name="Packagers (e.g.")
    vault.write("a.md", record + "\n")
    vault.ingest()
    assert ("problem", whole) in entities()
