"""The blocks that Obsidian, Logseq and Org add to Markdown, put in Markdown's own terms."""

import re
from collections.abc import Iterator

FENCE = re.compile(r"[\s>*+-]*(`{3,}(?=[^`]*$)|~{3,})")
BEGIN = re.compile(r"(\s*(?:[-*+] )?)(?:#\+begin_(\w+).*|(:logbook:|:properties:|\$\$)\s*)$", re.I)
BULLET = re.compile(r"^(\s*)[•◦▪‣☐☑–]\s+")
COMMENT = re.compile(r"(?<!\S)%%.*?%%", re.DOTALL)
PROSE_BLOCKS = ("note", "tip", "important", "caution", "warning", "pinned", "center")
QUOTED_BLOCKS = ("quote", "verse")


def as_markdown(text: str) -> str:
    return COMMENT.sub("", "\n".join(_lines(iter(text.split("\n")))))


def _lines(lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        if fence := FENCE.match(line):
            # Emptied here, because code that is indented less than its fence would leak as text.
            yield line
            closing = next((end for end in lines if end.strip(" \t>").startswith(fence[1])), None)
            if closing is not None:
                yield re.sub(r"[-*+]", " ", line[: fence.start(1)]) + fence[1]
        elif begin := BEGIN.match(line):
            yield from _block(begin, lines)
        else:
            yield BULLET.sub(r"\1- ", line)


def _block(begin: re.Match[str], lines: Iterator[str]) -> Iterator[str]:
    margin, kind = begin[1], (begin[2] or "").lower()
    end = f"#+end_{kind}" if kind else "$$" if begin[3] == "$$" else ":end:"
    inside = " " * len(margin.expandtabs(4)) + ("> " if kind in QUOTED_BLOCKS else "")
    yield margin
    for line in lines:
        if line.strip().lower().endswith(end):
            break
        if kind in PROSE_BLOCKS + QUOTED_BLOCKS:
            yield inside + line.strip()
    yield ""
