"""The API's one kind of body: a JSON object that PostgreSQL and a serializer can both take."""

import math
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.parsers import JSONParser

from semantics.answers import UNSTORABLE

MAX_DEPTH = 20


class ObjectParser(JSONParser):
    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        try:
            body = super().parse(stream, media_type, {"encoding": "utf-8-sig"})
        except RecursionError as error:
            raise ParseError(_too_deep()) from error
        if not isinstance(body, dict):
            raise ParseError(_("The body must be a JSON object."))
        for field, value in body.items():
            if fault := _fault(field):
                raise ParseError(fault)
            if fault := _fault(value):
                raise ValidationError({field: [fault]})
        return body


def _fault(value: Any, depth: int = 1) -> str | None:
    if depth > MAX_DEPTH:
        return _too_deep()
    if isinstance(value, str) and UNSTORABLE.search(value):
        return _("The text holds a NUL byte or a broken character.")
    if isinstance(value, float) and math.isinf(value):
        return _("The number is too large.")
    if isinstance(value, dict | list):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return next(filter(None, (_fault(part, depth + 1) for part in parts)), None)
    return None


def _too_deep() -> str:
    return _("The JSON is nested more than %(levels)d levels deep.") % {"levels": MAX_DEPTH}
