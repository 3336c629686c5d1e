"""Taking the mind out, and erasing part of it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Model
from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cognition.domain.thoughts import LABEL_LIMIT
from cognition.notes.forget import forget, out_of_reach
from cognition.reports.exports import FORMATS, TABLES, Selection, download
from mindbase.actors import actor_of
from mindbase.api.routing import validated

MOST_IDS = 10_000


def ids(**options: Any) -> serializers.ListField:
    child = serializers.IntegerField(min_value=1, max_value=10**18)
    return serializers.ListField(child=child, default=list, max_length=MOST_IDS, **options)


class ExportRequest(serializers.Serializer[Any]):
    format = serializers.ChoiceField(list(FORMATS), default="json")
    table = serializers.ChoiceField(list(TABLES), required=False, help_text="For `csv`.")
    project = serializers.CharField(required=False, max_length=500, help_text="For `agents`.")
    domain = serializers.CharField(required=False, max_length=500, help_text="For `agents`.")
    mode = serializers.CharField(required=False, max_length=40, help_text="For `agents`.")


class ForgetRequest(serializers.Serializer[Any]):
    thought_ids = ids()
    source_ids = ids()
    containing = serializers.ListField(
        child=serializers.CharField(max_length=LABEL_LIMIT),
        default=list,
        max_length=100,
        help_text="Every thought that holds one of these, as whole words.",
    )
    seal = serializers.CharField(default="", help_text="A preview's. If it is out of date, 409.")
    keep_rules = ids(help_text="Rules whose wording stays, though they rest on this alone.")
    erase_rules = ids(help_text="Rules to erase, though they have other evidence.")
    everywhere = serializers.BooleanField(default=False, help_text="The same words elsewhere too.")
    confirm = serializers.BooleanField(default=False, help_text="Without it, only a preview.")


class Erasure(serializers.Serializer[Any]):
    erased = serializers.BooleanField(help_text="False for a preview.")
    thought_ids = ids()
    source_ids = ids()
    erased_rules = ids()
    kept_rules = ids()
    entity_ids = ids()
    twin_ids = ids(help_text="Thoughts with the same words, which stay.")
    similar_ids = ids(help_text="Thoughts that may be other wordings, and stay.")
    mentions = serializers.ListField(
        child=serializers.CharField(), help_text="Where else the words are; cleared `everywhere`."
    )
    seal = serializers.CharField()
    out_of_reach = serializers.CharField()
    quotes = serializers.IntegerField()
    model_calls = serializers.IntegerField()


class OwnFormat(DefaultContentNegotiation):
    """DRF would take `format` for the name of a renderer. Only errors are rendered here."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Export(APIView):
    content_negotiation_class = OwnFormat

    @extend_schema(parameters=[ExportRequest], responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> FileResponse:
        """Download the mind as JSON, CSV, a zipped Markdown vault or an AGENTS.md."""
        return download(Selection(**validated(ExportRequest, request.query_params)))


class Forget(APIView):
    @extend_schema(request=ForgetRequest, responses=Erasure)
    def post(self, request: Request) -> Response:
        """Preview an erasure or, with `confirm`, carry it out. It cannot be undone."""
        given = validated(ForgetRequest, request.data)
        confirmed = given.pop("confirm")
        reach = forget(actor=actor_of(request), dry_run=not confirmed, **given)
        rows: dict[str, Iterable[Model]] = {
            "thought_ids": reach.thoughts,
            "source_ids": reach.sources,
            "erased_rules": reach.erased_rules,
            "kept_rules": reach.kept_rules,
            "entity_ids": reach.entities,
            "twin_ids": reach.twins,
            "similar_ids": reach.similar,
        }
        result = {name: [row.pk for row in listed] for name, listed in rows.items()}
        counts = {"quotes": reach.quotes, "model_calls": len(reach.model_call_ids)}
        told = {
            "mentions": reach.other_mentions,
            "seal": reach.seal,
            "out_of_reach": out_of_reach(erased=confirmed),
        }
        return Response(Erasure({"erased": confirmed, **result, **counts, **told}).data)
