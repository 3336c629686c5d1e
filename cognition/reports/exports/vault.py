"""The mind as linked Markdown: a page for each rule, each note and each entity or term."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

import yaml
from django.utils import timezone

from cognition.domain.thoughts import Voice
from cognition.models import Contradiction, Heuristic, Source, Thought
from cognition.notes.importers.notes import GENERATOR
from cognition.reports.exports.markup import literal, wording
from cognition.rules.lookup import detailed, quotes_of
from taxonomy.domain.facets import HEURISTIC
from taxonomy.models import Link, Node

TYPED = "Notes/Typed thoughts"
NAME_BYTES = 100

Page = tuple[str, str]


def pages() -> Iterator[Page]:
    """Each page's path in the vault, and its text."""
    vault = Vault()
    yield from vault.rule_pages()
    yield from vault.note_pages()
    yield from vault.node_pages()
    linked = sorted(vault.node_paths.values())
    yield _page(
        "Index",
        {},
        "Index",
        *(
            _section(name, map(_link, paths))
            for name, paths in groupby(linked, lambda path: path.split("/")[0])
        ),
    )


class Vault:
    def __init__(self) -> None:
        self.rules = Heuristic.objects.active().order_by("pk")
        links = list(
            Link.objects.in_sight().filter(source__active=True, target__active=True).order_by("pk")
        )
        used = {link.target_id for link in links} | {link.source_id for link in links}
        visible = Node.objects.visible().order_by("pk")
        self.nodes = [node for node in visible if node.pk in used or not node.starter]
        self.node_paths = {
            node.pk: _path(
                "Rules" if node.kind == HEURISTIC else node.kind.capitalize(), node.name, node.pk
            )
            for node in self.nodes
        }
        sources = Source.objects.defer("text")
        self.note_paths: dict[int | None, str] = {
            s.pk: _path("Notes", str(s), s.pk) for s in sources
        }
        self.note_paths[None] = TYPED
        self.facets: dict[int, list[str]] = defaultdict(list)
        self.uses: dict[int, list[str]] = defaultdict(list)
        for link in links:
            doubt = "" if link.confirmed else " (suggested)"
            self.facets[link.source_id].append(
                f"{link.relation} {self.link(link.target_id)}{doubt}"
            )
            self.uses[link.target_id].append(f"{self.link(link.source_id)} {link.relation}{doubt}")

    def link(self, node_id: int) -> str:
        return _link(self.node_paths[node_id])

    def rule_pages(self) -> Iterator[Page]:
        rivals = defaultdict(list)
        for a, b in (
            Contradiction.objects.filter(open=True)
            .order_by("pk")
            .values_list("a__lineage", "b__lineage")
        ):
            rivals[a].append(self.link(b))
            rivals[b].append(self.link(a))
        notes = dict(Thought.objects.filter(evidence__isnull=False).values_list("pk", "note"))
        properties = ("id", "type", "review", "confidence", "utility", "version")
        for rule in detailed(self.rules).iterator(500):
            quotes = (
                f"“{literal(quote.quote)}” "
                + _link(self.note_paths[notes[quote.thought_id]], f"#^t{quote.thought_id}")
                for quote in quotes_of(rule)
            )
            yield _page(
                self.node_paths[rule.lineage_id],
                {name: _plain(getattr(rule, name)) for name in properties},
                wording(rule),
                _section("Evidence", quotes),
                _section("Facets", self.facets[rule.lineage_id]),
                _section("Disagrees with", rivals[rule.lineage_id]),
            )

    def note_pages(self) -> Iterator[Page]:
        thoughts = Thought.objects.present().select_related("note").defer("note__text")
        ordered = thoughts.order_by("note_id", "position", "pk").iterator()
        for source, group in groupby(ordered, lambda thought: thought.note):
            title = literal(str(source)) if source else "Typed thoughts"
            yield _page(self.note_paths[source and source.pk], {}, title, *_passages(group))

    def node_pages(self) -> Iterator[Page]:
        for node in self.nodes:
            if node.kind != HEURISTIC:
                yield _page(
                    self.node_paths[node.pk],
                    {"id": node.pk, "kind": node.kind, "confirmed": node.confirmed},
                    literal(node.name),
                    literal(node.description),
                    _section("Facets", self.facets[node.pk]),
                    _section("Used by", self.uses[node.pk]),
                )


def _passages(thoughts: Iterable[Thought]) -> Iterator[str]:
    for heading, group in groupby(thoughts, _heading):
        yield f"## {heading}" if heading else ""
        for thought in group:
            mark = "" if thought.voice == Voice.OWNER else "> "
            yield f"{mark}{literal(thought.content)} ^t{thought.pk}"


def _heading(thought: Thought) -> str:
    day = [timezone.localdate(thought.timestamp).isoformat()] if thought.timestamp else []
    title = thought.note.title if thought.note else ""
    return " · ".join(
        [*day, *(literal(heading) for heading in thought.headings if heading != title)]
    )


def _plain(value: object) -> object:
    return round(value, 3) if isinstance(value, float) else value


def _path(folder: str, name: str, pk: int) -> str:
    """A name that every file system and wiki link accepts. The id keeps it apart from its like."""
    words = " ".join(re.findall(r"[^\W_]+(?:['-][^\W_]+)*", name))
    return f"{folder}/{words.encode()[:NAME_BYTES].decode(errors='ignore').strip()} ({pk})".replace(
        "/ ", "/"
    )


def _link(path: str, block: str = "") -> str:
    return f"[[{path}{block}|{path.rsplit('/', 1)[-1].rsplit(' (', 1)[0]}]]"


def _section(heading: str, items: Iterable[str]) -> str:
    listed = "\n".join(f"- {item}" for item in items)
    return f"## {heading}\n\n{listed}" if listed else ""


def _page(path: str, properties: dict[str, object], title: str, *blocks: str) -> Page:
    front = yaml.safe_dump(
        {**properties, "generator": GENERATOR}, allow_unicode=True, sort_keys=False
    )
    return f"{path}.md", "\n\n".join([f"---\n{front}---\n# {title}", *filter(None, blocks)]) + "\n"
