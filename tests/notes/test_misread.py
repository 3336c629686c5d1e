"""A mind that an earlier release filled is corrected by the next import."""

from contextlib import contextmanager
from unittest import mock

import pytest

from cognition.domain.rules import Retirement, Review
from cognition.models import Source
from cognition.notes.forget import forget
from cognition.notes.importers import markdown
from cognition.notes.importers.notes import Note, Passage
from cognition.notes.ingest import finding
from cognition.review.feedback import review_all
from tests.minds import OWNER
from tests.notes.minds import present, reread, rule_from, thought_with, upload
from tests.notes.reading import zipped


@contextmanager
def earlier_release():
    """It takes each paragraph as it is written, for the owner's, and finds no date."""

    def read(document):
        yield Note("markdown", tuple(map(Passage, document.text.split("\n\n"))))

    with (
        mock.patch.object(finding, "VERSION", 0),
        mock.patch("cognition.notes.importers.markdown.read", read),
    ):
        yield


def test_decisions_stay_and_only_undecided_proposals_from_misread_text_are_withdrawn(vault):
    paragraphs = ["<s>Dive in.</s>", "<s>Swim far.</s>", "<s>Skip lunch.</s>", "Wear a cap."]
    vault.write("2024/Mar/25.md", "\n\n".join(paragraphs))
    with earlier_release():
        vault.ingest()
    waiting, approved, rejected, sound = (rule_from(thought_with(text)) for text in paragraphs)
    review_all(actor=OWNER, heuristic_ids=[approved.pk, sound.pk], decision="approve")
    review_all(actor=OWNER, heuristic_ids=[rejected.pk], decision="reject")

    vault.ingest()

    assert present() == ["Wear a cap."]
    assert thought_with("cap").timestamp.year == 2024
    assert reread(waiting).retired_as == Retirement.WITHDRAWN
    assert reread(rejected).review == Review.REJECTED
    assert [(r.active, r.evidence_gone) for r in map(reread, (approved, sound))] == [
        (True, True),
        (True, False),
    ]
    assert not vault.ingest().files


def test_text_that_was_lost_comes_in(vault):
    vault.write("a.md", "Wear a cap.")
    with earlier_release(), mock.patch("cognition.notes.importers.markdown.read", lambda _: []):
        vault.ingest()
    assert not vault.ingest().warnings
    assert present() == ["Wear a cap."]


def test_a_forgotten_passage_stays_out_though_it_is_read_in_other_words(vault):
    text = "I owe Zoltan money.%% A lot. %%\n\nWear a cap.%% Red. %%"
    vault.write("a.md", text)
    with earlier_release():
        vault.ingest()
    forget(actor=OWNER, containing=["Zoltan"])

    assert "forgot" in vault.ingest().warnings[0].cause
    assert present() == ["Wear a cap."]
    vault.write("a.md", f"{text}\n\nRest.")
    vault.ingest()
    assert present() == ["Rest.", "Wear a cap."]


@pytest.mark.parametrize("whole_note", [False, True])
@pytest.mark.parametrize("rest", ["", "\n\nWear a cap.", "\n\nWear a cap.%% Red. %%"])
@pytest.mark.parametrize(
    "how", ["edited", "renamed", "renamed edited", "carried", "carried renamed", "carried edited"]
)
def test_it_stays_out_though_its_file_was_changed_too(vault, tmp_path, how, rest, whole_note):
    file = vault.write("a.md", text := f"I owe Zoltan money.%% A lot. %%{rest}")
    with earlier_release():
        vault.ingest()
    asked = {"source_ids": [Source.objects.get().pk]} if whole_note else {"containing": ["Zoltan"]}
    forget(actor=OWNER, **asked)
    if "edited" in how:
        file.write_text(f"Rest well.\n\n{text}")
    if "renamed" in how:
        file.rename(vault / "b.md")
    if "carried" in how:
        vault.path = vault.path.rename(tmp_path / "moved")
    vault.write("other.md", "Swim far.")
    vault.ingest()
    vault.write("later.md", "Dive **deep**.")
    vault.ingest()
    assert not any("Zoltan" in thought for thought in present())
    assert {"Swim far.", "Dive deep."} <= set(present())
    if not whole_note:
        assert ("Rest well." in present(), "Wear a cap." in present()) == (
            "edited" in how,
            bool(rest),
        )


def test_it_stays_out_of_a_new_upload(vault):
    with earlier_release():
        upload(vault, "a.md", text := "I owe Zoltan money.%% A lot. %%\n\nWear a cap.")
    forget(actor=OWNER, containing=["Zoltan"])
    upload(vault, "a.md", text)
    assert set(present()) == {"Wear a cap."}


def test_a_forgotten_note_stays_out_though_none_of_it_is_read_as_before(vault):
    vault.write("a.md", "I owe Zoltan money.%% A lot. %%")
    with earlier_release():
        vault.ingest()
    forget(actor=OWNER, source_ids=[Source.objects.get().pk])
    vault.ingest()
    assert present() == []


def test_a_forgotten_passage_stays_out_of_a_file_that_now_falls_into_entries(vault):
    vault.write("a.txt", "3 Feb 2020, 08:15 I owe Zoltan.\n\n4 Feb 2020, 08:15 Wear a cap.")
    with earlier_release(), mock.patch("cognition.notes.importers.plain.read", markdown.read):
        vault.ingest()
    forget(actor=OWNER, containing=["Zoltan"])
    vault.ingest()
    assert present() == ["Wear a cap."]


def test_documents_that_no_importer_reads_are_counted_by_kind(vault):
    for name in ("a.tex", "b.TEX", "c.png", "Health/d.pdf"):
        vault.write(name, "Hello.")
    vault.write("e.zip", zipped({"f.docx": "", "g.html": "", "g.json": '{"text": "Hi."}'}))
    report = vault.ingest(exclude=["Health/"])
    assert report.other_kinds == {".tex": 2}
    assert ".tex files, a kind that is not read: 2" in report.summary
    assert [remark.name.rpartition("/")[2] for remark in report.skipped] == ["f.docx"]
