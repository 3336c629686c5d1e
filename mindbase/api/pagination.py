from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request


class PageSize(serializers.Serializer[None]):
    page_size = serializers.IntegerField(min_value=1, default=50)


class Pages(PageNumberPagination):
    page_size_query_param = "page_size"
    max_page_size = 500

    def get_page_size(self, request: Request) -> int:
        asked = PageSize(data=request.query_params)
        asked.is_valid(raise_exception=True)
        return min(int(asked.validated_data["page_size"]), self.max_page_size)
