"""Addresses that answer with or without a final slash."""

from typing import Any

from django.urls import URLPattern, re_path
from rest_framework import serializers
from rest_framework.views import APIView

ID = r"[0-9]{1,18}"
"""Any id that fits a PostgreSQL bigint."""


def endpoint(route: str, view: type[APIView], **attributes: Any) -> URLPattern:
    """`route` is a plain path, in which `{id}` stands for a row's id."""
    pattern = route.replace("{id}", f"(?P<id>{ID})")
    return re_path(f"^{pattern}/?$", view.as_view(**attributes))


def validated(serializer: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    checked = serializer(data=data)
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)
