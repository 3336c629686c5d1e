import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.core.management.base import CommandError

from cognition.management.lines import rule_line
from cognition.models import Thought
from cognition.notes.forget import Reach, forget
from cognition.notes.ingest.finding import sources_at
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand

THOUGHTS_SHOWN = 20


class Command(MindCommand):
    help = "Erase a thought or a source for good, from everywhere that its text went."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        many = partial(add, action="append", default=[])
        many("--thought", type=int, metavar="ID", help="a thought")
        many("--source", metavar="ID_OR_PATH", help="a note, or all those of a file or a folder")
        many("--containing", metavar="TEXT", help="every thought that holds these words")
        many("--keep-rule", type=int, metavar="ID", help="keep this rule's wording")
        many("--erase-rule", type=int, metavar="ID", help="erase it despite its other evidence")
        add("--everywhere", action="store_true", help="also the same words in other notes")
        add("--dry-run", action="store_true", help="only show what would be erased")
        add("--yes", action="store_true", help="do not ask")

    def handle(self, *args: Any, **options: Any) -> None:
        found = [pk for text in options["containing"] for pk in thoughts_containing(text)]
        run = partial(
            forget,
            actor=COMMAND_LINE,
            thought_ids=options["thought"] + found,
            source_ids=[pk for name in options["source"] for pk in sources_named(name)],
            keep_rules=options["keep_rule"],
            erase_rules=options["erase_rule"],
            everywhere=options["everywhere"],
        )
        self.say("\n".join(preview(run(dry_run=True))))
        if options["dry_run"]:
            return
        if not options["yes"] and not agrees():
            raise CommandError("Nothing was erased. Add --yes to erase it.")
        run()
        self.say("Erased. Your own files, backups and exports are as they were.")


def agrees() -> bool:
    return sys.stdin.isatty() and input("This cannot be undone. Erase it? [y/N] ") in ("y", "yes")


def thoughts_containing(text: str) -> list[int]:
    holders = Thought.objects.filter(erased=False, content__icontains=text)
    if not text.strip() or not holders.exists():
        raise CommandError(f"No thought holds {text!r}.")
    return list(holders.values_list("pk", flat=True))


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
    yield from (f"  thought {t.pk}: {t}" for t in reach.thoughts[:THOUGHTS_SHOWN])
    if len(reach.thoughts) > THOUGHTS_SHOWN:
        yield f"  and {len(reach.thoughts) - THOUGHTS_SHOWN} more"
    yield from (f"  {node.kind}: {node.name}" for node in reach.entities)
    lists = {
        "Rules to erase (--keep-rule ID keeps one):": map(rule_line, reach.erased_rules),
        "Rules that keep their wording (--erase-rule ID erases one):": map(
            rule_line, reach.kept_rules
        ),
        "The same words stay in (--everywhere erases them too):": (
            f"thought {twin.pk} of {twin.source or 'no note'}" for twin in reach.twins
        ),
    }
    for heading, rows in lists.items():
        if lines := [f"  {row}" for row in rows]:
            yield "\n".join([heading, *lines])
