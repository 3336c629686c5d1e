"""Nothing in the admin bypasses lineage or the audit trail."""

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from cognition.models import Heuristic, Mode, Thought
from cognition.rules.modes import lens_named
from mindbase.audit import history
from mindbase.models import Event
from tests.minds import contradiction, rule

pytestmark = pytest.mark.django_db


def edit(lab, target, **changes):
    form = {part: getattr(target, part) for part in ("condition", "action", "rationale", "type")}
    return lab.post(f"/admin/cognition/heuristic/{target.pk}/change/", form | changes, follow=True)


def test_editing_a_rule_makes_its_next_version(lab):
    parent = rule()

    edit(lab, parent, action="ask for one", confidence="0.1")
    stale = edit(lab, parent, action="postpone it")

    child = Heuristic.objects.get(active=True)
    assert (child.parent, child.action, child.confidence) == (parent, "ask for one", 0.8)
    assert "was superseded by version 2" in stale.text
    assert not LogEntry.objects.exists()


def test_approving_from_the_list_is_audited(lab):
    selected = {"action": "approve", "_selected_action": [rule("a").pk, rule("b").pk]}

    lab.post("/admin/cognition/heuristic/", selected)

    assert Heuristic.objects.approved().count() == 2
    assert {event.actor for event in history(Heuristic).filter(verb="approve")} == {"owner:owner"}


def test_a_mode_is_edited_as_data_and_audited(lab):
    form = {"min_confidence": 0.9, "min_utility": 0, "ranking": "utility", "boost": 0}
    analysis = Mode.objects.get(name="analysis")

    lab.post(f"/admin/cognition/mode/{analysis.pk}/change/", {**form, "suppressed_types": ["bias"]})
    lab.post("/admin/cognition/mode/add/", {**form, "name": "focus"})
    reserved = lab.post("/admin/cognition/mode/add/", {**form, "name": "all"})

    assert lens_named("analysis").suppressed_types == ["bias"]
    assert lens_named("focus").min_confidence == 0.9
    assert [e.after["min_confidence"] for e in history(Mode)] == [0.9, 0.9]
    assert "name is taken" in reserved.text


def test_a_thought_is_added_through_its_service(lab):
    lab.post("/admin/cognition/thought/add/", {"content": "Never lend books.", "tags": "a,b"})
    empty = lab.post("/admin/cognition/thought/add/", {"content": " "}, follow=True)

    assert Thought.objects.get().tags == ["a", "b"]
    assert history(Thought).count() == 1
    assert "The text is empty." in empty.text


def test_every_row_can_be_read_and_none_deleted(lab):
    contradiction(rule("a"), rule("b"))
    models = [*apps.get_app_config("cognition").get_models(), Event]
    rows = [model.objects.first() for model in models if admin.site.is_registered(model)]

    def status(row, page):
        name = f"admin:{row._meta.app_label}_{row._meta.model_name}_{page}"
        return lab.get(reverse(name, args=[row.pk])).status_code

    pages = ("change", "history", "delete")
    found = {tuple(status(row, page) for page in pages) for row in rows if row}
    assert found == {(200, 200, 403), (200, 302, 403)}
