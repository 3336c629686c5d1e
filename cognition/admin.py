"""The admin reads everything and writes only through the services, so the trail stays whole."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from cognition.models import (
    Contradiction,
    Evidence,
    Heuristic,
    Mode,
    ModelCall,
    Outcome,
    Reading,
    Run,
    Thought,
    choices,
)
from cognition.notes.adding import add_thought
from cognition.review.feedback import Decision, modify, review_all
from cognition.review.wording import PARTS
from cognition.rules.modes import save_mode, set_mode
from cognition.search.matches import search_thoughts
from mindbase.actors import actor_of
from mindbase.admin import ReadOnlyAdmin, ServiceAdmin


@admin.register(Heuristic)
class HeuristicAdmin(ServiceAdmin):
    """Saving an edit makes the next version."""

    list_display = (
        "id",
        "condition",
        "action",
        "type",
        "review",
        "confidence",
        "utility",
        "active",
    )
    list_filter = ("review", "active", "held", "type", "origin")
    search_fields = ("condition__unaccent", "action__unaccent")
    readonly_fields = (
        *("version", "parent", "lineage", "topic", "origin", "review", "confidence", "utility"),
        *("active", "retired_as", "held", "evidence_gone", "old_version_repeated", "created_at"),
    )
    fields = (*PARTS, *readonly_fields)
    actions = ("approve", "reject")
    atomic_forms = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Heuristic, form: Any, change: bool) -> None:
        if form.changed_data:
            changes = {part: form.cleaned_data[part] for part in form.changed_data}
            obj.pk = modify(actor=actor_of(request), heuristic_id=obj.pk, changes=changes).row.pk

    @admin.action(description=_("Approve"), permissions=["change"])
    def approve(self, request: HttpRequest, rules: QuerySet[Heuristic]) -> None:
        self._review(request, rules, "approve")

    @admin.action(description=_("Reject"), permissions=["change"])
    def reject(self, request: HttpRequest, rules: QuerySet[Heuristic]) -> None:
        self._review(request, rules, "reject")

    def _review(self, request: HttpRequest, rules: QuerySet[Heuristic], decision: Decision) -> None:
        ids = list(rules.values_list("id", flat=True))
        review_all(actor=actor_of(request), heuristic_ids=ids, decision=decision)
        messages.success(request, _("Rules reviewed: %(count)d.") % {"count": len(ids)})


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


def _types() -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        choices=choices.TYPES, required=False, widget=forms.CheckboxSelectMultiple
    )


class ModeForm(forms.ModelForm):  # type: ignore[type-arg]
    suppressed_types = _types()
    boosted_types = _types()


@admin.register(Mode)
class ModeAdmin(ServiceAdmin):
    """A mode keeps its name and is never deleted: `as_of` needs it as it was."""

    form = ModeForm
    list_display = ("name", "current", "min_confidence", "min_utility", "ranking")
    actions = ("make_current",)

    def get_readonly_fields(self, request: HttpRequest, obj: Mode | None = None) -> tuple[str, ...]:
        return ("name", "current") if obj else ("current",)

    def save_model(self, request: HttpRequest, obj: Mode, form: Any, change: bool) -> None:
        save_mode(actor=actor_of(request), mode=obj)

    @admin.action(description=_("Make the current mode"), permissions=["change"])
    def make_current(self, request: HttpRequest, modes: QuerySet[Mode]) -> None:
        if len(modes) == 1:
            set_mode(actor=actor_of(request), name=modes[0].name)
        else:
            messages.error(request, _("Select one mode."))


@admin.register(Contradiction)
class ContradictionAdmin(ReadOnlyAdmin):
    list_display = ("id", "a", "b", "kind", "score", "open", "resolution")
    list_filter = ("open", "kind", "resolution")
    list_select_related = ("a", "b")


@admin.register(Evidence)
class EvidenceAdmin(ReadOnlyAdmin):
    list_display = ("id", "quote", "heuristic", "status", "extractor", "merge_score")
    list_filter = ("status", "outdated")
    list_select_related = ("heuristic",)


@admin.register(Outcome)
class OutcomeAdmin(ReadOnlyAdmin):
    list_display = ("id", "heuristic", "followed", "result", "status", "happened_at")
    list_filter = ("status", "followed", "result")
    list_select_related = ("heuristic",)


@admin.register(ModelCall)
class ModelCallAdmin(ReadOnlyAdmin):
    list_display = ("id", "at", "model", "prompt_version", "seconds", "error")


@admin.register(Reading)
class ReadingAdmin(ReadOnlyAdmin):
    list_display = ("id", "thought_id", "extractor", "version", "failures", "error")


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin):
    list_display = ("id", "kind", "status", "started_at", "done", "total", "rules", "failures")
    list_filter = ("kind", "status")
