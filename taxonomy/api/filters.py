"""The query parameters that narrow a list by facets and dates."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from mindbase.api.fields import LastMoment, Moment
from taxonomy.discovery.findings import Finding
from taxonomy.domain.facets import TARGETS, Relation
from taxonomy.domain.names import NAME_LIMIT
from taxonomy.models import Kind
from taxonomy.queries.filters import FILTERS

VALUES_PER_FILTER = 8


class AnyCaseChoice(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> Any:
        known = {str(choice).lower(): choice for choice in self.choices}
        return super().to_internal_value(known.get(str(data).lower(), data))


class FacetFilters(serializers.Serializer[Any]):
    """Subclass it to add a list's own parameters. Names may come in either case."""

    solved_by_kind = AnyCaseChoice(TARGETS[Relation.SOLVED_BY], required=False)
    missing = serializers.ListField(
        child=AnyCaseChoice([relation.value for relation in Relation]),
        required=False,
        max_length=len(Relation),
        help_text="A relation that results must lack.",
    )
    since = Moment(required=False)
    until = LastMoment(required=False)
    suggested = serializers.BooleanField(default=True, help_text="Whether suggested facets count.")

    def get_fields(self) -> dict[str, Any]:
        facets = {
            name: serializers.ListField(
                child=serializers.CharField(max_length=NAME_LIMIT),
                required=False,
                max_length=VALUES_PER_FILTER,
                help_text=f"{relation}: a name, or `id:12`. Repeat it to demand several.",
            )
            for name, (relation, _kinds) in FILTERS.items()
        }
        return {**facets, **super().get_fields()}

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, QueryDict):
            given, data = data, QueryDict(mutable=True)
            for name, values in given.lists():
                for value in filter(None, values):
                    data.appendlist(name.lower(), value)
            # In form data DRF reads an absent boolean as false, whatever its default.
            data.setdefault("suggested", "true")
        return super().to_internal_value(data)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("since") and attrs.get("until") and attrs["since"] > attrs["until"]:
            raise serializers.ValidationError({"until": _("The period ends before it begins.")})
        return attrs


class EntityFilters(FacetFilters):
    kind = serializers.CharField(required=False, max_length=NAME_LIMIT)
    q = serializers.CharField(required=False, max_length=NAME_LIMIT)
    confirmed = serializers.BooleanField(required=False, allow_null=True)

    def validate_kind(self, kind: str) -> str:
        if not Kind.objects.filter(name=kind.lower()).exists():
            raise serializers.ValidationError(_("No kind of entity has that name."))
        return kind.lower()


class DiscoveryFilters(FacetFilters):
    kind = AnyCaseChoice(list(map(str, Finding)), required=False)
