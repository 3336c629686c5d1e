"""Text that is fit to store, and to show."""

import unicodedata

from django.utils.translation import gettext as _

from mindbase.refusals import Refusal
from semantics.answers import UNSTORABLE
from semantics.errors import ModelUnavailable


def clean_text(text: str, *, field: str, limit: int, required: bool = True) -> str:
    """Trim, compose accents and unify line ends, or refuse with the cause."""
    if UNSTORABLE.search(text):
        raise Refusal(_("The text holds a NUL byte or a broken character."), field=field)
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip()
    if len(text) > limit:
        message = _("The text has %(length)d characters; the limit is %(limit)d.")
        raise Refusal(message % {"length": len(text), "limit": limit}, field=field)
    if required and not text:
        raise Refusal(_("The text is empty."), field=field)
    return text


def translated(error: ModelUnavailable) -> str:
    return _(error.template) % error.values if error.values else str(error)
