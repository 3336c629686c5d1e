from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from mindbase.actors import actor_of


class PageSize(serializers.Serializer[None]):
    page_size = serializers.IntegerField(min_value=1, default=50)


class Pages(PageNumberPagination):
    page_size_query_param = "page_size"
    max_page_size = 500

    def get_page_size(self, request: Request) -> int:
        asked = PageSize(data=request.query_params)
        asked.is_valid(raise_exception=True)
        return min(int(asked.validated_data["page_size"]), self.max_page_size)

    def get_paginated_response(self, data: Any) -> Response:
        response = super().get_paginated_response(data)
        if not data and actor_of(self.request).is_agent:
            response.data["note"] = _(
                "An agent sees only what the owner has shared, and none of that matches."
            )
        return response
