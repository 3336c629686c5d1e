import pytest
from hypothesis import given
from hypothesis import strategies as st

from cognition.models import Record
from cognition.notes.decisions.choice import choice_in, described
from cognition.notes.ingest import ingest
from taxonomy.models import Link, Node
from taxonomy.services.entities import edit_entity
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


def decision(name="Keep a spare"):
    return Node.objects.get(kind="decision", name=name)


@pytest.mark.parametrize(
    "options",
    [
        "## Considered Options\n* A standby copy\n* Backups alone\n* A bigger disk",
        "## Options\nWe saw three.\n### Option 1: Backups alone\nSlow.\n"
        "### Option 2: A standby copy\nQuick.\n### Option 3: A bigger disk\nNo safer.",
        "## Opciones\nVimos estas tres:\n1. Backups alone\n2. A standby copy\n3. A bigger disk",
        "## Alternatives considered\n- **Backups alone**: slow\n- A bigger disk. It is no safer.",
        "## Options\n- Backups alone\n  - Bad, too slow\n- A standby copy\n- A bigger disk",
        "## Rejected options\n|Option|Why|\n|-|-|\n|Backups alone|slow|\n|A bigger disk|no|",
    ],
)
def test_the_options_that_were_not_chosen_are_the_rejected_ones(vault, options):
    vault.write("a.md", f"{NYGARD}{options}\n")
    vault.ingest()
    assert choice_in(decision().description).rejected == ("Backups alone", "A bigger disk")


@pytest.mark.parametrize(
    ("statement", "rejected"),
    [
        ("We use MySQL rather than Redis, because we know it.", ("Redis", "Redis Cluster")),
        ("Usamos Redis Cluster porque escala.", ("MySQL", "Redis")),
        ("Option 2, because it is quick.", ("MySQL", "Redis Cluster")),
        ("We take the obvious one.", ()),
        ("", ()),
    ],
)
def test_the_chosen_option_is_told_from_those_like_it(statement, rejected):
    description = described(statement, "Options", ["MySQL", "Redis", "Redis Cluster"])
    assert choice_in(description).rejected == rejected


@pytest.mark.parametrize(
    ("chosen", "other", "rejected"),
    [('"you"', '"we"', "we"), ("Status: 422", "Always 200 with ok: no", "Always 200 with ok: no")],
)
def test_an_option_that_is_chosen_by_its_whole_name_leaves_the_others_whole(
    chosen, other, rejected
):
    description = described(f"Chosen option: {chosen}", "Options", [chosen, other])
    assert choice_in(description).rejected == (rejected,)


@pytest.mark.parametrize(
    ("why", "reason"),
    [
        ("\n\n* it is cheap\n* it is near", "it is cheap; it is near"),
        (" it wins (see below).", "it wins (see below). Good, because it is quick"),
    ],
)
def test_a_reason_may_be_a_list_or_stand_among_the_pros_and_cons(vault, why, reason):
    weighed = (
        "## Considered Options\n* A standby copy\n* Tape\n## Pros and Cons of the Options\n"
        "### A standby copy\n* Good, because it is quick\n* Bad, because it is dear\n"
        "### Tape\n* Good, because it lasts\n"
    )
    vault.write("a.md", MADR.replace("copy.", f"copy, because{why}") + weighed)
    vault.ingest()
    assert (decision().status, choice_in(decision().description).reason) == ("accepted", reason)


@given(st.lists(st.sampled_from(["Options:\n", "- ", "\n", "Option 0", "because", ":", "x ", '"'])))
def test_any_description_gives_a_choice(pieces):
    choice = choice_in("".join(pieces))
    assert not {*choice.rejected} & {*choice.taken}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Superseded by ADR-0007", "Accepted"),
        ("Accepted\n\nSuperceded by [7. Rent a cluster](0007-rent.md)", "Accepted"),
        ("Reemplazada por la ADR 7", "Aceptada"),
        ("Superseded by [[0007-rent]]", "Accepted"),
        ("Superseded by Rent a cluster", "Accepted"),
        ("Accepted", "Accepted. Supersedes ADR-3"),
    ],
)
def test_either_record_may_name_the_other_whichever_comes_first(vault, old, new):
    vault.write("shop/0003-spare.md", NYGARD.replace("Accepted", old))
    vault.write(
        "farm/0007-hens.md", NYGARD.replace("3. Keep a spare", "7. Hens").replace("disk", "hen")
    )
    vault.ingest()
    assert decision().successor is None
    later = "# 7. Rent a cluster\n## Status\n{}\n## Context\nWe grew.\n## Decision\nWe rent."
    vault.write("shop/0007-rent.md", later.format(new))
    vault.ingest()
    assert (decision().status, decision().successor) == ("superseded", decision("Rent a cluster"))
    assert decision("Hens").status == decision("Rent a cluster").status == "accepted"


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("Status: Accepted, partly superseded by ADR-9", "accepted"),
        ("Status: Superseded by the ninth record, which rents us a whole cluster", "superseded"),
        ("Status: Deprecated", "withdrawn"),
        ("Status: In review", ""),
    ],
)
def test_a_status_line_is_read_whatever_its_length(vault, line, status):
    vault.write("0003-spare.md", MADR.replace("\n", f"\n{line}\n", 1))
    vault.ingest()
    assert decision().status == status


def test_a_decision_follows_its_note_until_the_owner_words_it(vault):
    def edited(word):
        vault.write("a.md", NYGARD.replace("standby", word))
        vault.ingest()
        return decision().description

    edited("standby")
    assert edited("second") == "We will keep a second copy."
    edit_entity(actor=OWNER, entity=decision(), description="My own words.")
    assert edited("third") == "My own words."


def test_a_decision_of_an_earlier_release_gains_its_options(vault):
    record = f"{NYGARD}## Alternatives\n- A bigger disk\n"
    vault.write("a.md", record)
    vault.ingest()
    Record.objects.all().delete()
    Node.objects.filter(kind="decision").update(
        description="We will keep a standby copy.", status=""
    )
    vault.write("a.md", record + "\n")
    vault.ingest()
    assert decision().status == "accepted" and "A bigger disk" in decision().description
