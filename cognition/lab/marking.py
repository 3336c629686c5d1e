"""Marks inside a person's text. The text itself is always escaped."""

from difflib import SequenceMatcher

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from cognition.domain.episodes import frame_of

REACH = 300


def highlight(text: str, quote: str = "", reach: int = REACH) -> SafeString:
    """The quote marked, with about `reach` characters of the text on either side."""
    if not quote or quote not in text:
        return format_html("{}", _head(text, 2 * reach))
    before, _, after = text.partition(quote)
    lead = _head(before[::-1], reach)[::-1]
    return format_html("{}<mark>{}</mark>{}", lead, quote, _head(after, reach))


def _head(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length].rsplit(' ', 1)[0]} …"


def framed(action: str) -> SafeString:
    """The action, with the reader's frame set apart from the owner's words."""
    if not (frame := frame_of(action)):
        return format_html("{}", action)
    return format_html(
        '<span class="lesson-frame">{}</span> {}', frame.strip(), action[len(frame) :]
    )


def word_diff(old: str, new: str) -> SafeString:
    a, b = old.split(), new.split()
    pieces = []
    for change, a_from, a_to, b_from, b_to in SequenceMatcher(None, a, b, False).get_opcodes():
        if change in ("delete", "replace"):
            pieces.append(("del", " ".join(a[a_from:a_to])))
        if change != "delete":
            pieces.append(("span" if change == "equal" else "ins", " ".join(b[b_from:b_to])))
    return format_html_join(" ", "<{0}>{1}</{0}>", pieces)
