import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from mindbase.pages import Form
from taxonomy.domain.facets import CONCEPT, DOMAIN, HEURISTIC, PROJECT, TARGETS, Relation
from taxonomy.domain.names import NAME_LIMIT
from taxonomy.labels import FACETS, kind_label
from taxonomy.models import Kind, Node
from taxonomy.models.nodes import DESCRIPTION_LIMIT
from taxonomy.services.targets import Named, Target

PICK = re.compile(r"(?P<relation>[A-Z_]+):(?:(?P<id>[0-9]{1,18})|(?P<kind>[a-z]+):(?P<name>.+))")


def pick_of(relation: str, node: Node) -> str:
    """A suggestion as a checkbox's value: by id, or by kind and name if it is not saved yet."""
    return f"{relation}:{node.pk or f'{node.kind}:{node.name}'}"


def _slots() -> list[tuple[str, str]]:
    """A relation together with a kind of target, so that no typed name is ambiguous."""
    return [
        (f"{relation}:{kind}", f"{FACETS[relation].capitalize()} · {kind_label(kind)}")
        for relation, kinds in TARGETS.items()
        for kind in kinds
    ]


def _kinds() -> list[tuple[str, str]]:
    kinds = Kind.objects.filter(active=True).exclude(name=HEURISTIC).order_by("pk")
    return [(kind.name, kind_label(kind.name)) for kind in kinds]


class FacetForm(Form):
    slot = forms.ChoiceField(label=_("Facet"), choices=_slots)
    name = forms.CharField(label=_("Name"), max_length=NAME_LIMIT)

    def facet(self) -> tuple[str, Target]:
        relation, kind = self.cleaned_data["slot"].split(":")
        return relation, Target(name=self.cleaned_data["name"], kind=kind)


class Chosen(Form):
    nodes = forms.ModelMultipleChoiceField(Node.objects.visible())
    verdict = forms.ChoiceField(choices=[("confirm", ""), ("delete", "")])


class WordingForm(Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LIMIT)
    description = forms.CharField(
        label=_("Description"),
        max_length=DESCRIPTION_LIMIT,
        required=False,
        widget=forms.Textarea(attrs={"rows": 5}),
    )


class Picks(forms.MultipleChoiceField):
    """Ticked suggestions. The service checks what they name."""

    def valid_value(self, value: str) -> bool:
        return PICK.fullmatch(value) is not None


def _name_field(label: Any, kind: str, help_text: Any = "") -> forms.CharField:
    widget = forms.TextInput(attrs={"list": f"{kind}-names", "autocomplete": "off"})
    return forms.CharField(
        label=label, max_length=NAME_LIMIT, required=False, widget=widget, help_text=help_text
    )


class RecordForm(WordingForm):
    TYPED = (
        (PROJECT, Relation.BELONGS_TO),
        (CONCEPT, Relation.INSTANCE_OF),
        (DOMAIN, Relation.IN_DOMAIN),
    )

    kind = forms.ChoiceField(label=_("Kind"), choices=_kinds)
    project = _name_field(_("Project"), PROJECT, _("Leave it empty if it belongs to none."))
    concept = _name_field(
        _("Concept"), CONCEPT, _("What is it a case of? Tick a suggestion, or name one here.")
    )
    domain = _name_field(_("Domain"), DOMAIN)
    picks = Picks(required=False)
    advised = forms.CharField(required=False, widget=forms.HiddenInput)
    """The new Concept's name, once the owner has been shown what resembles it."""

    def facets(self) -> dict[str, list[Named]]:
        facets: dict[str, list[Named]] = {}
        for pick in filter(None, map(PICK.fullmatch, self.cleaned_data["picks"])):
            target = (
                Target(id=int(pick["id"])) if pick["id"] else Target(pick["name"], pick["kind"])
            )
            facets.setdefault(pick["relation"], []).append(target)
        for kind, relation in self.TYPED:
            if name := self.cleaned_data[kind]:
                facets.setdefault(relation, []).append(Target(name=name, kind=kind))
        return facets
