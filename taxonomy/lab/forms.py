import re
from collections import Counter
from typing import Any

from django import forms
from django.utils.timezone import localdate
from django.utils.translation import gettext_lazy as _

from mindbase.pages import Form
from mindbase.refusals import Refusal
from mindbase.stale_forms import KeepsNewer
from taxonomy.domain.facets import CONCEPT, DECISION, DOMAIN, HEURISTIC, PROJECT, TARGETS, Relation
from taxonomy.domain.names import NAME_LIMIT
from taxonomy.labels import FACETS, kind_label
from taxonomy.models import Kind, Node
from taxonomy.models.nodes import DESCRIPTION_LIMIT
from taxonomy.queries.names import nodes_named
from taxonomy.services.targets import Named, Target

PICK = re.compile(r"(?P<relation>[A-Z_]+):(?:(?P<id>[0-9]{1,18})|(?P<kind>[a-z]+):(?P<name>.+))")
TOLD_APART = re.compile(r" \([0-9-]{10}, #([0-9]{1,18})\)$")


def pick_of(relation: str, node: Node) -> str:
    """A suggestion as a checkbox's value: by id, or by kind and name if it is not saved yet."""
    return f"{relation}:{node.pk or f'{node.kind}:{node.name}'}"


def names_to_offer(nodes: list[Node]) -> list[str]:
    """Two Decisions may share a name. Those that do are told apart by their day and their id.

    A starter domain's label is one of its aliases; the default project's is not.
    """
    counts = Counter(node.name.casefold() for node in nodes)
    return [
        f"{node.name[: NAME_LIMIT // 2]} ({localdate(node.noted_at)}, #{node.pk})"
        if counts[node.name.casefold()] > 1
        else (node.name if node.is_default_project else node.label)
        for node in nodes
    ]


def target_named(name: str, kind: str, field: str = "name") -> Target:
    if told_apart := TOLD_APART.search(name):
        return Target(id=int(told_apart[1]))
    if kind == DECISION and len(nodes_named(name, [kind])) > 1:
        message = _("Several Decisions have that name. Choose one from the list.")
        raise Refusal(message, field=field)
    return Target(name=name, kind=kind)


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
        return relation, target_named(self.cleaned_data["name"], kind)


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


class EditForm(KeepsNewer, WordingForm):
    pass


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
    decision = _name_field(
        _("Solved by"), DECISION, _("What you decided about it. A new Decision is recorded too.")
    )
    picks = Picks(required=False)
    advised = forms.CharField(required=False, widget=forms.HiddenInput)
    """The new Concept's name, once the owner has been shown what resembles it."""

    def clean(self) -> None:
        kind, picks = self.cleaned_data.get("kind"), self.cleaned_data.get("picks", ())
        ticked = any(pick.startswith(Relation.INSTANCE_OF) for pick in picks)
        needs_one = kind in Kind.anchored() or self.cleaned_data.get("decision")
        if needs_one and not ticked and self.cleaned_data.get("concept") == "":
            self.add_error("concept", _("Say what it is a case of: tick a Concept, or name one."))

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
