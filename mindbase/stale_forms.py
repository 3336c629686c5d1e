"""A form that edits a row saves what was typed over it, and nothing that it only showed."""

import json
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext as _

SHOWN = "shown"
QUOTED_LENGTH = 300


class Shown(forms.CharField):
    """A digest of each field as the form first showed it."""

    widget = forms.HiddenInput

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class KeepsNewer(forms.BaseForm):
    """Its initial values must be the row as it stands, also when it is bound."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields[SHOWN] = Shown(initial=lambda: json.dumps(self._stored()))

    def clean(self) -> dict[str, Any] | None:
        shown: dict[str, str] = {}
        with suppress(ValueError, TypeError):
            shown = dict(json.loads(self.cleaned_data.pop(SHOWN, "")))
        for name, now in self._stored().items():
            if name not in self.cleaned_data or shown.get(name, now) == now:
                continue
            typed = _digest(self.cleaned_data[name])
            if typed == shown[name]:
                self.cleaned_data[name] = self._as_it_stands(name)
            elif typed != now:
                self._warn(name)
                shown[name] = now
                self.data = self.data.copy()  # type: ignore[attr-defined]
                self.data[self.add_prefix(SHOWN)] = json.dumps(shown)
        return super().clean()

    def _stored(self) -> dict[str, str]:
        typed = (field for field in self if field.name != SHOWN and not field.is_hidden)
        return {field.name: _digest(field.initial) for field in typed}

    def _as_it_stands(self, name: str) -> Any:
        field, value = self.fields[name], self[name].initial
        return field.to_python(value) if isinstance(field, forms.ModelChoiceField) else value

    def _warn(self, name: str) -> None:
        value = self[name].initial
        words = ", ".join(value) if isinstance(value, list) else str("" if value is None else value)
        message = _(
            "This was changed to “%(now)s” after you opened the form. Save again to replace it."
        )
        self.add_error(name, message % {"now": Truncator(words).chars(QUOTED_LENGTH)})


def _digest(value: Any) -> str:
    """The same for a stored value and for what a browser sends back of it."""
    if isinstance(value, datetime):
        value = int(value.timestamp())
    elif isinstance(value, list):
        value = sorted(value)
    words = str(getattr(value, "pk", value) or "").replace("\r\n", "\n").strip()
    return sha256(words.encode(errors="replace")).hexdigest()[:12]
