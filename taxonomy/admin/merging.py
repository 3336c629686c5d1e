"""The queue of likely duplicates, and merging with a preview."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin import ModelAdmin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from mindbase.audit import acting
from mindbase.pages import refusals_shown_in, undoable
from taxonomy.models import Node
from taxonomy.queries.merges import recent_merges
from taxonomy.services.likeness import likely_duplicates
from taxonomy.services.merging import merge_terms, plan_merge
from taxonomy.services.verdicts import keep_apart


class Selection(forms.Form):
    def __init__(self, data: Any, terms: QuerySet[Node]) -> None:
        super().__init__(data)
        self.fields["terms"] = forms.ModelMultipleChoiceField(terms)
        self.fields["into"] = forms.ModelChoiceField(terms, required=False)

    def clean_terms(self) -> list[Node]:
        """The one most worth keeping comes first."""
        terms = list(self.cleaned_data["terms"].order_by("-confirmed", "-usage", "pk"))
        if len(terms) < 2:
            raise forms.ValidationError(_("Choose two or more."))
        return terms


def merge_view(request: HttpRequest, model_admin: "ModelAdmin[Node]") -> HttpResponse:
    context = _context(request, model_admin, _("Merge"))
    form = Selection(request.POST or request.GET, model_admin.get_queryset(request))
    if not form.is_valid():
        messages.error(request, _("Choose two or more terms that still exist."))
        return redirect(f"admin:taxonomy_{model_admin.opts.model_name}_changelist")
    terms = form.cleaned_data["terms"]
    into = form.cleaned_data["into"] or terms[0]
    leaving = [term for term in terms if term != into]
    with refusals_shown_in(form):
        context["plans"] = [plan_merge(term=term, into=into) for term in leaving]
        if request.method == "POST" and "preview" not in request.POST:
            message = _("Merged into “%(name)s”.") % {"name": into.label}
            with undoable(request, message) as actor, acting(actor, "merge"):
                for term in leaving:
                    merge_terms(actor=actor, term=term, into=into)
            return redirect(context["queue"])
    context.update(form=form, terms=terms, into=into)
    return render(request, "admin/taxonomy/merge.html", context)


def duplicates_view(request: HttpRequest, model_admin: "ModelAdmin[Node]") -> HttpResponse:
    context = _context(request, model_admin, _("Likely duplicates"))
    kind = str(model_admin.opts.model_name)
    if request.method == "POST":
        form = Selection(request.POST, model_admin.get_queryset(request))
        if form.is_valid():
            a, b, *_others = form.cleaned_data["terms"]
            message = _("“%(a)s” and “%(b)s” are kept apart.") % {"a": a.label, "b": b.label}
            with undoable(request, message) as actor:
                keep_apart(actor=actor, a=a, b=b)
        return redirect(context["queue"])
    context.update(pairs=likely_duplicates(kind=kind), merges=recent_merges(kind))
    return render(request, "admin/taxonomy/duplicates.html", context)


def _context(request: HttpRequest, model_admin: "ModelAdmin[Node]", title: str) -> dict[str, Any]:
    if not model_admin.has_change_permission(request):
        raise PermissionDenied
    return {
        **model_admin.admin_site.each_context(request),
        "opts": model_admin.opts,
        "title": title,
        "queue": reverse(f"admin:taxonomy_{model_admin.opts.model_name}_duplicates"),
    }
