"""What the owner types. The services check the text; these give it fields and labels."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from cognition.domain.rules import PART_LIMIT, RuleType
from cognition.domain.scores import Result
from cognition.models import choices
from cognition.rules.contradictions import SCOPE_KINDS
from mindbase.pages import Form
from mindbase.refusals import Refusal
from taxonomy.models import Node


def checked(form: forms.Form) -> Mapping[str, Any]:
    """The values of a form that is not drawn again, such as a link's; a wrong one is refused."""
    for name, errors in form.errors.items():
        raise Refusal(f"{form[name].label}: {errors[0]}", field=name)
    return form.cleaned_data


def day_input() -> forms.DateInput:
    return forms.DateInput({"type": "date"}, format="%Y-%m-%d")


def _capitalised(options: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    return [(value, capfirst(label)) for value, label in options]


def _part(label: Any, **options: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": 2})
    return forms.CharField(label=label, max_length=PART_LIMIT, widget=widget, **options)


class RuleForm(Form):
    condition = _part(_("If"), required=False, help_text=_("Leave it empty if it always holds."))
    action = _part(_("Then"))
    rationale = _part(_("Because"), required=False)
    type = forms.ChoiceField(
        label=_("Type"), choices=_capitalised(choices.TYPES), initial=RuleType.RULE.value
    )

    def ask_for_the_lesson(self) -> None:
        """The reader's frame becomes a reminder, so that the owner can type at once."""
        self.fields["action"].help_text = escape(self.initial.pop("action"))
        asking = {"autofocus": True, "placeholder": _("What will you do next time?")}
        self.fields["action"].widget.attrs |= asking


class EditForm(RuleForm):
    seen = forms.CharField(widget=forms.HiddenInput)


class QuotedRuleForm(RuleForm):
    quote = forms.CharField(
        label=_("Quote"),
        required=False,
        widget=forms.Textarea({"rows": 2, "data-quote": True}),
        help_text=_("Select words in the passage. Without any, all of it is the evidence."),
    )


class OutcomeForm(Form):
    followed = forms.TypedChoiceField(
        label=_("What you did"),
        choices=[("yes", _("I followed it")), ("no", _("I broke it"))],
        coerce=lambda answer: answer == "yes",
    )
    result = forms.ChoiceField(
        label=_("How it went"), choices=_capitalised(choices.RESULTS), initial=Result.GOOD.value
    )
    note = _part(_("Note"), required=False)


class TermField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Node) -> str:
        return obj.label


def _scope(label: Any) -> TermField:
    places = Node.objects.visible().filter(kind__in=SCOPE_KINDS).order_by("-kind", "name")
    return TermField(places, label=label, empty_label=_("Choose a project or domain"))


class ScopeForm(Form):
    a_scope = _scope(_("A holds in"))
    b_scope = _scope(_("B holds in"))
