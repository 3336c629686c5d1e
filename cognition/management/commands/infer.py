from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from cognition.models import Run
from cognition.services.inference import Inference, infer
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "Rescan the remembered folders, then read the new thoughts for rules."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mode", help="admit by this mode instead of the current one")

    def handle(self, *args: Any, mode: str | None, **options: Any) -> None:
        with tqdm(unit=" thoughts", disable=None, delay=0.5, leave=False) as bar:

            def show(run: Run) -> None:
                bar.total = run.total
                bar.update(run.done - bar.n)

            inference = infer(actor=COMMAND_LINE, mode=mode, watcher=show)
        self.say(summary(inference))
        if inference.run.failures:
            raise CommandError(inference.run.error)


def summary(inference: Inference) -> str:
    run = inference.run
    counts = {
        "thoughts read": run.done,
        "new rules": run.rules,
        "duplicates merged": run.merged,
        "contradictions": run.contradictions,
        "held rules admitted": inference.released or None,
        "failed": run.failures or None,
        "remaining": inference.remaining,
    }
    return (
        ", ".join(f"{what}: {n}" for what, n in counts.items() if n is not None).capitalize() + "."
    )
