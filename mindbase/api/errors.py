"""Refusals as HTTP answers, in the shape of DRF's own."""

from typing import Any

from rest_framework.response import Response
from rest_framework.views import exception_handler

from mindbase.refusals import Refusal
from semantics.errors import ModelUnavailable


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        message = str(error) if error.field == "detail" else [str(error)]
        return Response({error.field: message}, status=error.status)
    if isinstance(error, ModelUnavailable):
        return Response({"detail": str(error)}, status=503)
    return exception_handler(error, context)
