"""The admin reads everything and writes only through the services, so the trail stays whole."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from cognition.admin import logs
from cognition.admin.names import FIELDS, name_the_models
from cognition.admin.records import RecordAdmin
from cognition.domain.modes import ALL
from cognition.lab.feedback import review_and_announce
from cognition.lab.sidebar import choose_mode
from cognition.models import (
    Contradiction,
    Evidence,
    Heuristic,
    Mode,
    Outcome,
    Thought,
    choices,
)
from cognition.notes.adding import add_thought
from cognition.review.feedback import Decision, modify
from cognition.review.wording import PARTS
from cognition.rules.lookup import reviewable
from cognition.rules.modes import save_mode
from cognition.search.matches import search_thoughts
from cognition.tasks import queue_inference
from mindbase.actors import actor_of
from mindbase.admin import ServiceAdmin, ServiceForm
from mindbase.refusals import Stale

__all__ = ["logs"]

name_the_models()


@admin.register(Heuristic)
class HeuristicAdmin(ServiceAdmin):
    """Saving an edit makes the next version, approved. Only an active rule can be edited."""

    list_display = ("__str__", "id", "type", "review", "confidence", "utility", "active")
    list_filter = ("review", "active", "held", "type", "origin")
    search_fields = ("condition__unaccent", "action__unaccent")
    readonly_fields = (
        *("version", "parent", "lineage", "topic", "origin", "review", "confidence", "utility"),
        *("active", "retired_as", "held", "evidence_gone", "old_version_repeated", "created_at"),
    )
    actions = ("approve", "reject")

    def get_fieldsets(self, request: HttpRequest, obj: Heuristic | None = None) -> Any:
        note = _("Saving a change makes the next version, and approves it.")
        if obj and not obj.active:
            note = _("This version is retired, so it cannot be edited.")
        return [(None, {"fields": (*PARTS, *self.readonly_fields), "description": note})]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Heuristic | None = None) -> bool:
        """A form that was opened before the rule was retired is refused with its text kept."""
        retired = obj is not None and not obj.active and request.method != "POST"
        return super().has_change_permission(request, obj) and not retired

    def save_model(self, request: HttpRequest, obj: Heuristic, form: Any, change: bool) -> None:
        if not reviewable(obj.pk).active:
            raise Stale(_("This version is retired, so it cannot be edited."))
        if form.changed_data:
            changes = {part: form.cleaned_data[part] for part in form.changed_data}
            obj.pk = modify(actor=actor_of(request), heuristic_id=obj.pk, changes=changes).row.pk

    def response_change(self, request: HttpRequest, obj: Heuristic) -> HttpResponse:
        """Editing continues on the version that was just made."""
        response = super().response_change(request, obj)
        if "_continue" in request.POST:
            return redirect("admin:cognition_heuristic_change", obj.pk)
        return response

    def history_view(self, request: HttpRequest, object_id: str, *args: Any, **kw: Any) -> Any:
        if rule := self.get_object(request, object_id):
            return redirect(f"{reverse('rule', args=[rule.pk])}?trail=all#trail")
        return super().history_view(request, object_id, *args, **kw)

    @admin.action(description=_("Approve"), permissions=["change"])
    def approve(self, request: HttpRequest, rules: QuerySet[Heuristic]) -> None:
        self._review(request, rules, "approve")

    @admin.action(description=_("Reject"), permissions=["change"])
    def reject(self, request: HttpRequest, rules: QuerySet[Heuristic]) -> None:
        self._review(request, rules, "reject")

    def _review(self, request: HttpRequest, rules: QuerySet[Heuristic], decision: Decision) -> None:
        review_and_announce(request, list(rules.values_list("id", flat=True)), decision)


@admin.register(Thought)
class ThoughtAdmin(ServiceAdmin):
    """A thought can be added. It is evidence from then on, and only `forget` removes it."""

    list_display = ("id", "__str__", "source", "timestamp", "voice", "gone")
    list_filter = ("voice", "gone", "erased")
    search_fields = ("content",)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Thought], search_term: str
    ) -> tuple[QuerySet[Thought], bool]:
        return search_thoughts(queryset, search_term), False

    def has_change_permission(self, request: HttpRequest, obj: Thought | None = None) -> bool:
        return False

    def get_fields(self, request: HttpRequest, obj: Thought | None = None) -> Any:
        return super().get_fields(request, obj) if obj else ("content", "source", "tags")

    def save_model(self, request: HttpRequest, obj: Thought, form: Any, change: bool) -> None:
        obj.pk = add_thought(actor=actor_of(request), **form.cleaned_data).row.pk
        queue_inference()


def _types(name: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=capfirst(FIELDS[name]),
        choices=choices.TYPES,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


class ModeForm(ServiceForm):
    suppressed_types = _types("suppressed_types")
    boosted_types = _types("boosted_types")

    def clean_name(self) -> str:
        """Two modes may not read alike in the menu."""
        name: str = self.cleaned_data["name"]
        taken = {ALL, *(each for mode in Mode.objects.all() for each in (mode.name, str(mode)))}
        if name.casefold() in map(str.casefold, taken):
            raise forms.ValidationError(_("That name is taken. Choose another."))
        return name


@admin.register(Mode)
class ModeAdmin(ServiceAdmin):
    """A mode keeps its name and is never deleted: `as_of` needs it as it was."""

    form = ModeForm
    list_display = ("title", "current", "min_confidence", "min_utility", "ranking")
    actions = ("make_current",)

    @admin.display(description=_("name"), ordering="name")
    def title(self, mode: Mode) -> str:
        return str(mode)

    def get_readonly_fields(self, request: HttpRequest, obj: Mode | None = None) -> tuple[str, ...]:
        return ("name", "current") if obj else ("current",)

    def save_model(self, request: HttpRequest, obj: Mode, form: Any, change: bool) -> None:
        save_mode(actor=actor_of(request), mode=obj)

    @admin.action(description=_("Make the current mode"), permissions=["change"])
    def make_current(self, request: HttpRequest, modes: QuerySet[Mode]) -> None:
        if len(modes) == 1:
            choose_mode(request, modes[0].name)
        else:
            messages.error(request, _("Select one mode."))


@admin.register(Contradiction)
class ContradictionAdmin(RecordAdmin):
    list_display = ("id", "a", "b", "kind", "score", "open", "resolution")
    list_filter = ("open", "kind", "resolution")
    list_select_related = ("a", "b")


@admin.register(Evidence)
class EvidenceAdmin(RecordAdmin):
    list_display = ("id", "quote", "heuristic", "status", "extractor", "merge_score")
    list_filter = ("status", "outdated")
    list_select_related = ("heuristic",)


@admin.register(Outcome)
class OutcomeAdmin(RecordAdmin):
    list_display = ("id", "heuristic", "followed", "result", "status", "happened_at")
    list_filter = ("status", "followed", "result")
    list_select_related = ("heuristic",)
