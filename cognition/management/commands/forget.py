import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from django.core.management.base import CommandError

from cognition.management.lines import rule_line
from cognition.models import Heuristic, Thought
from cognition.notes.forget import Reach, forget, out_of_reach
from cognition.notes.ingest.finding import sources_at
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "Erase a thought or a source for good, from everywhere that its text went."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        many = partial(add, action="append", default=[])
        many("--thought", type=int, metavar="ID", help="a thought")
        many("--source", metavar="ID_OR_PATH", help="a note, or all those of a file or a folder")
        many("--containing", metavar="TEXT", help="every thought that holds these whole words")
        many("--keep-rule", type=int, metavar="ID", help="keep this rule's wording")
        many("--erase-rule", type=int, metavar="ID", help="erase it despite its other evidence")
        add(
            "--everywhere",
            action="store_true",
            help="also in other notes, and in titles, names and rules",
        )
        add("--dry-run", action="store_true", help="only show what would be erased")
        add("--yes", action="store_true", help="do not ask")

    def handle(self, *args: Any, **options: Any) -> None:
        run = partial(
            forget,
            actor=COMMAND_LINE,
            thought_ids=options["thought"],
            containing=options["containing"],
            source_ids=[pk for name in options["source"] for pk in sources_named(name)],
            keep_rules=options["keep_rule"],
            erase_rules=options["erase_rule"],
            everywhere=options["everywhere"],
        )
        reach = run(dry_run=True)
        self.say("\n".join(preview(reach)))
        if options["dry_run"]:
            return
        if not options["yes"] and not agrees():
            raise CommandError("Nothing was erased. Add --yes to erase it.")
        run(seal=reach.seal)
        self.say(f"Erased. {out_of_reach(erased=True)}")


def agrees() -> bool:
    return sys.stdin.isatty() and input("This cannot be undone. Erase it? [y/N] ") in ("y", "yes")


def sources_named(name: str) -> list[int]:
    if name.isdecimal():
        return [int(name)]
    sources = sources_at(name) if name else []
    if not sources:
        raise CommandError(f"Nothing was imported from {name!r}.")
    return sources


def preview(reach: Reach) -> Iterator[str]:
    yield (
        f"To erase: sources {len(reach.sources)}, thoughts {len(reach.thoughts)}, "
        f"quotes {reach.quotes}, model calls {len(reach.model_call_ids)}."
    )
    mentions = [str(mention) for mention in reach.other_mentions]
    everywhere = reach.request.everywhere
    lists: dict[str, Iterable[str]] = {
        "Thoughts to erase:": map(thought_line, reach.thoughts),
        "Entities to erase:": (f"{node.kind}: {node.name}" for node in reach.entities),
        "Rules to erase (--keep-rule ID keeps one):": map(with_reason, reach.erased_rules),
        "Also to be cleared:": mentions if everywhere else (),
        "Folders that will not be rescanned:": (f.path for f in reach.dropped_folders),
        "Rules that keep their wording (--erase-rule ID erases one):": map(
            with_reason, reach.kept_rules
        ),
        "The same words stay in (--everywhere erases them too):": [
            *(f"thought {twin.pk} of {twin.source or 'no note'}" for twin in reach.twins),
            *(() if everywhere else mentions),
        ],
        "Similar thoughts stay (--thought ID erases one):": map(thought_line, reach.similar),
        "Longer words stay (--containing WORD erases one):": sorted(reach.mentions.longer_words),
    }
    for heading, rows in lists.items():
        if lines := [f"  {' '.join(row.split())}" for row in rows]:
            yield "\n".join([heading, *lines])


def thought_line(thought: Thought) -> str:
    return f"thought {thought.pk}{' (gone)' if thought.gone else ''}: {thought}"


def with_reason(rule: Heuristic) -> str:
    return rule_line(rule) + (f" BECAUSE {rule.rationale}" if rule.rationale else "")
