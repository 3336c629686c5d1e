from argparse import ArgumentParser
from typing import Any

from django.utils import timezone

from cognition.api.shapes import ThoughtSerializer
from cognition.api.thoughts import ThoughtFilters
from cognition.models import Thought
from cognition.search.thoughts import find_thoughts
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "List the newest thoughts, or search them by word and by meaning."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", nargs="*", metavar="TEXT", help="in Spanish or English")
        parser.add_argument("--limit", type=int, default=20)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, words: list[str], limit: int, **options: Any) -> None:
        asked = self.checked(ThoughtFilters, {"q": " ".join(words)})
        found = find_thoughts(**asked)[: max(limit, 0)]
        if options["json"]:
            self.say_json(ThoughtSerializer(found, many=True).data)
        else:
            lines = (thought_line(thought, thought.content) for thought in found)
            self.say("\n".join(lines) or "No thought is found.")


def thought_line(thought: Thought, words: str) -> str:
    day = timezone.localdate(thought.timestamp) if thought.timestamp else "undated"
    return f"{day}  “{' '.join(words.split())}”  [thought {thought.pk}]"
