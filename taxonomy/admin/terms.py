"""Curating the vocabulary."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from mindbase.actors import actor_of
from mindbase.admin import ServiceForm
from mindbase.audit import acting
from taxonomy.admin.base import NodeAdmin
from taxonomy.admin.merging import duplicates_view, merge_view
from taxonomy.models import Client, Concept, Domain, Node, Project, Technology
from taxonomy.queries.browse import find_terms, with_usage
from taxonomy.services.guards import clean_name
from taxonomy.services.likeness import advise
from taxonomy.services.vocabulary import add_term, edit_term, require_free_name


class Lines(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


class TermForm(ServiceForm):
    name = forms.CharField(label=_("Name"), widget=forms.TextInput(attrs={"size": 60}))
    alias_names = Lines(
        label=_("Aliases"),
        required=False,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text=_("Other names for the same thing, one on each line."),
    )

    class Meta:
        fields = ("name", "description")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.kind = self.instance._meta.model_name
        if self.instance.pk:
            self.initial["alias_names"] = [alias.name for alias in self.instance.aliases.all()]


@admin.register(Concept, Domain, Project, Client, Technology)
class TermAdmin(NodeAdmin):
    form = TermForm
    change_list_template = "admin/taxonomy/terms.html"
    list_display = ("label", "alias_list", "usage", "confirmed")
    list_filter = ("confirmed",)
    actions = ("confirm", "merge")
    ordering = ("name",)

    @property
    def kind(self) -> str:
        return str(self.opts.model_name)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Node]:
        terms = super().get_queryset(request).filter(kind=self.kind, active=True)
        return with_usage(terms).prefetch_related("aliases")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Node], search_term: str
    ) -> tuple[QuerySet[Node], bool]:
        found = find_terms(self.kind, {"q": search_term}).values("pk")
        return queryset.filter(pk__in=found), False

    def get_urls(self) -> list[URLPattern]:
        own = [
            path(
                f"{name}/",
                self.admin_site.admin_view(view),
                {"model_admin": self},
                name=f"taxonomy_{self.kind}_{name}",
            )
            for name, view in (("merge", merge_view), ("duplicates", duplicates_view))
        ]
        return own + super().get_urls()

    @admin.display(description=_("Name"), ordering="name")
    def label(self, term: Node) -> str:
        return term.label

    @admin.display(description=_("Aliases"))
    def alias_list(self, term: Node) -> str:
        return ", ".join(term.other_names)

    @admin.display(description=_("Uses"), ordering="usage")
    def usage(self, term: Any) -> str:
        return format_html('<a href="{}">{}</a>', term.get_absolute_url(), term.usage)

    @admin.action(description=_("Merge the selected terms"), permissions=["change"])
    def merge(self, request: HttpRequest, terms: QuerySet[Node]) -> HttpResponse:
        chosen = urlencode({"terms": [term.pk for term in terms]}, doseq=True)
        return redirect(f"{reverse(f'admin:taxonomy_{self.kind}_merge')}?{chosen}")

    def save_model(self, request: HttpRequest, obj: Node, form: Any, change: bool) -> None:
        actor = actor_of(request)
        text: dict[str, Any] = {"name": obj.name, "description": obj.description}
        aliases = form.cleaned_data["alias_names"]
        with acting(actor, "edit_term"):
            for alias in aliases:
                require_free_name(obj, clean_name(alias, field="alias_names"), field="alias_names")
            if not change:
                require_free_name(obj, clean_name(obj.name), field="name")
            term = obj if change else add_term(actor=actor, kind=self.kind, **text)[0]
            edit_term(actor=actor, term=term, aliases=aliases, **text)
        obj.pk = term.pk
        if "name" in form.changed_data:
            for sentence in advise(kind=self.kind, name=obj.name, besides=term).sentences():
                messages.warning(request, sentence)
