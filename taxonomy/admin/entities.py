"""Entities, with their relations inline."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from mindbase.actors import Actor, actor_of
from mindbase.admin import ReadOnlyAdmin
from mindbase.stale_forms import KeepsNewer, Shown
from taxonomy.admin.base import NodeAdmin
from taxonomy.domain.facets import DECISION, HEURISTIC, VOCABULARY, Relation
from taxonomy.labels import FACETS, RELATIONS, kind_label
from taxonomy.models import Entity, Kind, Link, LinkTarget, Node
from taxonomy.queries.facets import links_of, prefetch_facets
from taxonomy.queries.filters import filter_by_facets
from taxonomy.services.entities import edit_entity, record_entity
from taxonomy.services.targets import Named, Target


def _targets() -> QuerySet[Node]:
    return LinkTarget.objects.filter(active=True, kind__in=(*VOCABULARY, DECISION)).order_by("name")


@admin.register(Node)
class TargetAdmin(ReadOnlyAdmin):
    """Only here to answer the autocomplete of a relation's target."""

    search_fields = ("name__unaccent", "aliases__name__unaccent")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Node]:
        return _targets()


class LinkForm(KeepsNewer, forms.ModelForm):  # type: ignore[type-arg]
    confirm = forms.BooleanField(label=_("Confirmed"), required=False, initial=True)
    relation = forms.ChoiceField(label=_("Facet"), choices=[("", "---------"), *RELATIONS.items()])
    shown = Shown()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["confirm"] = self.fields["confirm"].disabled = self.instance.confirmed

    def validate_unique(self) -> None:
        """Naming a dismissed link again is how it is brought back."""


class LinkFormSet(forms.BaseInlineFormSet):  # type: ignore[type-arg]
    def write(self, actor: Actor) -> Node:
        """The entity and its relations together, since the minimum concerns them all."""
        entity = self.instance
        facets: dict[str, list[Named]] = {relation: [] for relation in Relation}
        for link in self._added_meanwhile():
            facets[link.relation].append(Target(id=link.target_id, confirmed=link.confirmed))
        for form in self.forms:
            row = form.cleaned_data
            removed_meanwhile = form in self.initial_forms and not form.instance.pk
            if row and not row.get("DELETE") and not removed_meanwhile:
                period = {"since": row["since"], "until": row["until"], "dated": True}
                target = Target(id=row["target"].pk, confirmed=row["confirm"], **period)
                facets[row["relation"]].append(target)
        given = {
            name: getattr(entity, name) for name in ("kind", "name", "description", "noted_at")
        }
        if entity.pk:
            return edit_entity(actor=actor, entity=entity, facets=facets, **given)
        return record_entity(actor=actor, facets=facets, **given)

    def _added_meanwhile(self) -> list[Link]:
        shown = {form.instance.pk for form in self.initial_forms}
        return [link for link in self.get_queryset() if link.pk not in shown]


class LinkInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Link
    fk_name = "source"
    form = LinkForm
    formset = LinkFormSet
    fields = ("relation", "target", "confirm", "since", "until", "shown")
    autocomplete_fields = ("target",)
    extra = 2
    verbose_name, verbose_name_plural = _("Facet"), _("Facets")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Link]:
        return Link.objects.in_sight().select_related("target")

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, queryset=_targets(), **kwargs)


class Lacking(admin.SimpleListFilter):
    title = _("missing facet")
    parameter_name = "missing"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(name, FACETS[name]) for name in (Relation.INSTANCE_OF, Relation.IN_DOMAIN)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Node]) -> QuerySet[Node]:
        return filter_by_facets(queryset, {"missing": FACETS.keys() & {self.value()}})


class OfKind(admin.SimpleListFilter):
    title = _("kind")
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        kinds = Node.objects.visible().entities().values_list("kind", flat=True).distinct()
        return [(kind, kind_label(kind)) for kind in kinds.order_by("kind")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Node]) -> QuerySet[Node]:
        return queryset.filter(kind=self.value()) if self.value() else queryset


@admin.register(Entity)
class EntityAdmin(NodeAdmin):
    inlines = (LinkInline,)
    fields = ("kind", "name", "description", "noted_at", "confirmed")
    list_display = ("name", "kind_name", "facet_list", "confirmed", "noted_at")
    list_filter = ("confirmed", Lacking, OfKind)
    ordering = ("-noted_at", "-id")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Node]:
        entities = Entity.objects.visible().entities().order_by(*self.ordering)
        return entities.prefetch_related(prefetch_facets())

    def get_readonly_fields(self, request: HttpRequest, obj: Node | None = None) -> list[str]:
        return [
            "confirmed",
            *(["kind", "name", "description"] if obj and obj.kind == HEURISTIC else []),
        ]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "kind":
            kinds = Kind.objects.exclude(name=HEURISTIC).order_by("pk")
            choices = [(kind.name, kind_label(kind.name)) for kind in kinds]
            return forms.ChoiceField(label=_("Kind"), choices=choices)
        if db_field.name == "name":
            kwargs["widget"] = forms.TextInput(attrs={"size": 80})
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    @admin.display(description=_("Kind"), ordering="kind")
    def kind_name(self, entity: Node) -> str:
        return kind_label(entity.kind)

    @admin.display(description=_("Facets"))
    def facet_list(self, entity: Node) -> str:
        links = (link for group in links_of(entity).values() for link in group)
        return ", ".join(link.target.label + ("" if link.confirmed else "?") for link in links)

    def save_model(self, request: HttpRequest, obj: Node, form: Any, change: bool) -> None:
        """It is saved with its relations."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        [relations] = formsets
        form.instance.pk = relations.write(actor_of(request)).pk
