"""The wording benchmark, on a scripted model."""

import pytest

from benchmarks.quality.wording import measure
from cognition.inference.language_model import choose_model, chosen
from labelled.lives import Entry, Lesson, Life
from tests.minds import OWNER

pytestmark = pytest.mark.django_db


def test_an_invented_rule_and_a_dropped_wording_are_counted(ollama):
    model = chosen()
    choose_model(actor=OWNER, model="")
    entries = [
        {"on": "2024-01-01", "text": "Lent a book to a colleague. Hmm, it is not back."},
        {"on": "2024-01-02", "text": "Lent a book to a friend. Hmm, it is not back."},
        {"on": "2024-01-03", "text": "Sold the van. Alas, the bus is slow.", "teaches": "van"},
    ]
    van = {"if": "", "then": "keep the van", "questions": ["Shall I sell the van?"]}
    life = Life.model_construct(
        name="a",
        entries=[Entry(**each) for each in entries],
        lessons={"van": Lesson(**van)},
    )
    ollama.answers = ["If I own a van, then sell it."]

    totals, listed = measure(model, [life])

    assert totals.rows[0][1:] == ("0 of 2 (0%)", "2 of 2 (100%)")
    assert totals.note.startswith("1 of 2")
    assert [(row[2].rstrip("."), bool(row[3])) for row in listed.rows] == [
        ("", True),
        ("a friend asks for a book: never lend books", False),
    ]
