"""Notes that an app made of someone else's book or page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cognition.notes.importers.notes import Document, Passage
from cognition.notes.importers.words import Fields, is_one_of

MARK = re.compile(
    r"ls-type:: annotation|\]\((?:https://(?:\w+\.)?(?:readwise\.io|omnivore\.app|hyp\.is)/"
    r"|(?:kindle|zotero|ibooks|calibre)://)|\((?:Location|Posición) \d"
    r"|^(?:Highlight|Subrayado) ?\(\w+\) [-|] ",
    re.IGNORECASE,
)
"""What those apps put beside a passage that was highlighted."""
KINDLE_FILE = re.compile(r"^- (?:Your Highlight|(?:La|Tu|Mi) subrayado) ", re.MULTILINE)
CHAT_ATTACHMENT = re.compile(r"file-(?=\w*(?:\d|[a-z][A-Z]))[A-Za-z\d]{8,}-|file_[\da-f]{16}")
BYLINE = re.compile(r"^[*_]*(?:[Bb]y|[Pp]or) (?:\[\[)?[A-Z]\S+(?: [A-Z]\S+){1,3}$", re.MULTILINE)
OWN_NOTE = re.compile(r"(?:my |mi )?(?:notes?|nota|comment|comentario):", re.IGNORECASE)


def attribute(document: Document, fields: Fields, passages: Sequence[Passage]) -> Iterator[Passage]:
    """The passages, marked as quoted unless they are the reader's own remarks."""
    whole = (
        any(is_one_of(folder, "folders", "clippings") for folder in document.path.parts[:-1])
        or CHAT_ATTACHMENT.match(document.path.name)
        or KINDLE_FILE.search(document.text)
    )
    is_signed = fields.has("author") or BYLINE.search(document.text[:500])
    has_an_author = fields.has("work") or (is_signed and not fields.has("post"))
    for passage in passages:
        above = passage.heading_path
        own = OWN_NOTE.match(passage.text) or any(_is(h, "remarks") for h in above[-1:])
        marked = any(_is(h, "excerpts") or (has_an_author and _is(h, "highlights")) for h in above)
        yield replace(passage, quoted=True) if (whole or marked) and not own else passage


def _is(heading: str, section: str) -> bool:
    return is_one_of(heading, "sections", section)
