import os
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.db import connection

from cognition.search.indexing import count_waiting
from cognition.search.vectors import count_outdated
from cognition.tasks import queue_inference
from mindbase.commands import MindCommand
from mindbase.refusals import Refusal
from mindsite.worker import run_worker


class Command(MindCommand):
    help = "Run queued jobs until stopped. The lab has a worker of its own."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--concurrency", type=int, default=2, help="jobs at once (%(default)s)")
        parser.add_argument("--attached", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["concurrency"] < 1:
            raise Refusal("--concurrency must be at least 1.")
        if options["attached"]:
            # The lab's pages come first when the cores are busy.
            os.nice(5)
        if count_outdated() or count_waiting():
            queue_inference()
        connection.close()
        run_worker(concurrency=options["concurrency"], attached=options["attached"])
