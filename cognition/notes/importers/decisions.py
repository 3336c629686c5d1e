"""Decision records in MADR's and Nygard's forms, and notes that state a problem."""

import re
from collections.abc import Iterator, Sequence

from cognition.notes.importers.notes import DecisionRecord, Passage, digest_of
from cognition.notes.importers.words import Fields, fold, is_one_of, pattern, words

NUMBERING = re.compile(r"^(?:[A-Z]{2,4}[- ]?\d+\s*[.:)—–-]?|\d+\s*[.:)—–]|\d+ -|0\d+)\s+")
NUMBER = re.compile(r"(?:[A-Z]{2,4}|adr)?[-_ #]{0,2}(\d{1,5})(?![-./]?\d)(?!\w)")
"""A record's number starts its name, and is no part of a date."""
NAME_BOUNDS = re.compile(r"[\[\]()/,;]|\.md\b|\s(?=[A-Z]{2,4}[- ]?\d)")
SERIAL = re.compile(rf"0\d\d|(?i:{'|'.join(words('decisions', 'serials'))})[-_ ]?\d")
OUTCOME = re.compile(rf"{pattern('decisions', 'outcome')}\s*:")
LABEL = re.compile(r"([^:]{1,20}):(.+)", re.DOTALL)


def find_record(
    title: str, file_name: str, fields: Fields, passages: Sequence[Passage]
) -> DecisionRecord | None:
    decision = _section(passages, "decision")
    problem = _section(passages, "problem") or (_section(passages, "context") if decision else ())
    if not problem:
        return None
    stated = [*fields.all("status"), *_status_lines(passages)]
    status = fold("".join(stated[:1]))
    remarks = [*stated, *(passage.text for passage in _section(passages, "links"))]
    successors = [*fields.all("superseded by"), *_after("superseded", remarks)]
    # Sharing its project hands a record to agents, so a diary's page must not pass for one.
    is_serial = bool(SERIAL.match(file_name) or SERIAL.match(title))
    is_record = is_serial or any(OUTCOME.match(passage.text) for passage in decision)
    return DecisionRecord(
        NUMBERING.sub("", title),
        problem,
        (*decision, *_section(passages, "reason")) if decision else (),
        decided=bool(decision) and not status.startswith(words("values", "undecided")),
        accepted=status.startswith(words("values", "decided")) if status else is_record,
        ended=status.startswith(words("values", "ended")),
        superseded=bool(successors),
        names=_names([title, file_name]),
        successors=_meant(successors),
        predecessors=_meant([*fields.all("supersedes"), *_after("supersedes", remarks)]),
    )


def _section(passages: Sequence[Passage], name: str) -> tuple[Passage, ...]:
    """What stands right under such a heading, or failing that, under its subheadings."""

    def is_it(heading: str) -> bool:
        return is_one_of(NUMBERING.sub("", heading), "sections", name)

    direct = tuple(p for p in passages if any(map(is_it, p.headings[-1:])))
    return direct or tuple(p for p in passages if any(map(is_it, p.headings[1:])))


def _status_lines(passages: Sequence[Passage]) -> Iterator[str]:
    yield from (passage.text for passage in _section(passages, "status"))
    for line in (line for p in passages if len(p.headings) < 2 for line in p.text.split("\n")):
        if (labelled := LABEL.match(line)) and is_one_of(labelled[1], "fields", "status"):
            yield labelled[2]
        elif any(re.match(pattern("decisions", v), line) for v in ("superseded", "supersedes")):
            yield line


def _after(verb: str, remarks: Sequence[str]) -> list[str]:
    """What follows the verb where it opens a clause, as it does not in "partly superseded"."""
    clause = re.compile(rf"(?:^|[,;.(\n])\W*{pattern('decisions', verb)}[\s:]*(.*)")
    return [match[1] for remark in remarks if (match := clause.search(remark))]


def _meant(references: Sequence[str]) -> tuple[str, ...]:
    return _names(
        [part.strip() for text in references for part in (text, *NAME_BOUNDS.split(text))]
    )


def _names(parts: Sequence[str]) -> tuple[str, ...]:
    """Hashes of the numbers, titles and file names among these."""
    numbers = (str(int(match[1])) for match in map(NUMBER.match, parts) if match)
    titles = (fold(NUMBERING.sub("", part)) for part in parts)
    return tuple(sorted(digest_of(name) for name in {*numbers, *titles} if name))
