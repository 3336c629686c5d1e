"""Admin pages that cannot bypass the audit trail, and that show it and undo by it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.db.models import Count, Min, Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from mindbase.actors import Role
from mindbase.audit import REWORD, subject_of
from mindbase.models import Audited, Event
from mindbase.pages import act_to_undo, announce, as_refusal, latest_event, page_of, show_in
from mindbase.refusals import Refusal
from mindbase.stale_forms import KeepsNewer
from mindbase.submissions import SentBack
from semantics.errors import ModelUnavailable


class ServiceForm(KeepsNewer, forms.ModelForm):  # type: ignore[type-arg]
    refusal: Refusal | None = None
    """What the service said to this very form."""

    def clean(self) -> dict[str, Any] | None:
        if self.refusal:
            show_in(self, self.refusal)
        return super().clean()


class ServiceAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Its writes call services, whose refusals are shown in the form. It deletes nothing."""

    form = ServiceForm
    show_full_result_count = False
    object_history_template = "admin/trail.html"

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """The admin's own log would copy a person's text to where `forget` does not look."""

    log_change = log_addition

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        """With no log to write, it only notes whether there was anything to save."""
        request.untouched = not (add or any(each.has_changed() for each in (form, *formsets)))  # type: ignore[attr-defined]

    def get_form(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        """Without the models' help texts, which are for programmers and in English."""
        helps = {field.name: "" for field in self.opts.fields}
        form = super().get_form(request, *args, **{"help_texts": helps, **options})
        form.refusal = getattr(request, "refusal", None)  # type: ignore[attr-defined]
        return form

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        """Without Django's transaction, in which a model would run under the write lock."""
        view: Any = self._changeform_view  # type: ignore[attr-defined]
        _note_the_trail(request)
        try:
            response: HttpResponse = view(request, object_id, form_url, extra_context)
        except (Refusal, ModelUnavailable) as error:
            request.refusal = as_refusal(error)  # type: ignore[attr-defined]
            response = view(request, object_id, form_url, extra_context)
        return response

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        _note_the_trail(request)
        try:
            return super().changelist_view(request, *args, **kwargs)
        except Refusal as refusal:
            messages.error(request, refusal.on_a_page)
            return SentBack(request.path)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        _note_the_trail(request)
        return super().delete_view(request, *args, **kwargs)

    def message_user(
        self, request: HttpRequest, message: Any, level: Any = messages.INFO, *args: Any, **kw: Any
    ) -> None:
        if getattr(request, "untouched", False):
            messages.info(request, _("Nothing changed."))
        elif level == messages.SUCCESS:
            announce(request, message, act_to_undo(request, after=request.latest_event))  # type: ignore[attr-defined]
        else:
            super().message_user(request, message, level, *args, **kw)

    def events_about(self, row: Audited) -> Q:
        return Q(subject=subject_of(type(row)), subject_id=row.pk)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        row = self.get_object(request, unquote(object_id))
        if not isinstance(row, Audited):
            return super().history_view(request, object_id)
        events = Event.objects.filter(self.events_about(row))
        firsts = events.values("act").annotate(first=Min("id")).values("first")
        page = page_of(request, Event.objects.filter(id__in=firsts).order_by("-id"))
        acts = Event.objects.filter(act__in=[event.act for event in page])
        context = {"page": page, "steps": _steps(list(page), acts, row)}
        return super().history_view(request, object_id, context)


def _note_the_trail(request: HttpRequest) -> None:
    request.latest_event = latest_event()  # type: ignore[attr-defined]


def _steps(firsts: list[Event], acts: QuerySet[Event], row: Audited) -> list[dict[str, Any]]:
    """Each act, whether it can be undone, and how many rows like this one it changed besides."""
    undos = Event.objects.filter(undoes__in=[event.act for event in firsts])
    undone = set(undos.values_list("undoes", flat=True))
    final = set(acts.filter(verb__in=(REWORD, "forget")).values_list("act", flat=True))
    alike = acts.filter(subject=subject_of(type(row))).exclude(subject_id=row.pk)
    others = dict(alike.values_list("act").annotate(Count("subject_id", distinct=True)))
    return [
        {
            "event": event,
            "undone": event.act in undone,
            "undoable": event.actor.startswith(f"{Role.OWNER}:")
            and event.act not in undone | final,
            "others": others.get(event.act, 0),
        }
        for event in firsts
    ]


class ReadOnlyAdmin(ServiceAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def name_model(model: type[Model], one: Any, many: Any, fields: Mapping[str, Any]) -> None:
    """What the admin calls a table and its fields. On the model, each would be a migration."""
    model._meta.verbose_name, model._meta.verbose_name_plural = one, many
    for field in (*model._meta.fields, *model._meta.many_to_many):
        field.verbose_name = fields.get(field.name, field.verbose_name)
