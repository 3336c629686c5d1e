"""ChatGPT's conversations.json. Only the owner's own turns are read, from every branch."""

from collections.abc import Iterator
from typing import Any

from cognition.notes.importers import prompts
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.entries import written
from cognition.notes.importers.notes import Note, Options, Passage
from cognition.notes.importers.outline import Dialect
from cognition.notes.importers.problems import Problem
from cognition.notes.importers.text import label


def recognises(value: dict[str, Any]) -> bool:
    nodes = value.get("mapping")
    if not isinstance(nodes, dict):
        return False
    return "create_time" in value or any(
        isinstance(n, dict) and "message" in n for n in nodes.values()
    )


def read(conversation: dict[str, Any], options: Options) -> Iterator[Note]:
    calendar = Calendar(options)
    started = calendar.read(str(conversation.get("create_time")))
    messages = (node.get("message") for node in conversation["mapping"].values())
    turns = sorted(filter(_is_the_owners, messages), key=lambda turn: turn.get("create_time") or 0)
    # An edited turn repeats what it did not change, and that is not said twice.
    passages: dict[str, Passage] = {}
    warnings: tuple[Problem, ...] = ()
    private = False
    for turn in turns:
        note = Note("chatgpt", written_at=calendar.read(str(turn.get("create_time"))) or started)
        typed = written(note, _text(turn), calendar, dialect=Dialect.MARKDOWN)
        warnings += typed.warnings
        private = private or typed.private
        for passage in prompts.own_words(typed.passages):
            passages.setdefault(passage.text, passage)
    yield Note(
        "chatgpt",
        tuple(passages.values()),
        # The assistant wrote the title, so it names the source and heads no passage.
        label(conversation.get("title") or ""),
        started,
        key=conversation.get("conversation_id") or conversation.get("id") or "",
        edited_at=calendar.read(str(conversation.get("update_time"))),
        private=private,
        warnings=warnings,
    )


def _is_the_owners(message: dict[str, Any] | None) -> bool:
    if not message or (message.get("author") or {}).get("role") != "user":
        return False
    return not (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")


def _text(turn: dict[str, Any]) -> str:
    """What was typed or spoken. The other parts are pictures and files."""
    parts = (turn.get("content") or {}).get("parts") or ()
    texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
    return "\n\n".join(text for text in texts if isinstance(text, str))
