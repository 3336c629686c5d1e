from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from cognition.inference.language_model import notice
from cognition.inference.pipeline import Inference, infer
from cognition.management.progress import progress_bar
from cognition.notes.ingest import rescan
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "Rescan the remembered folders, then read the new thoughts for rules."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mode", help="admit by this mode instead of the current one")

    def handle(self, *args: Any, mode: str | None, **options: Any) -> None:
        with progress_bar(" steps") as watcher:
            scan = rescan(actor=COMMAND_LINE, watcher=watcher)
        for warning in scan.warnings:
            self.stderr.write(f"Warning: {warning}")
        with progress_bar(" thoughts") as watcher:
            inference = infer(actor=COMMAND_LINE, mode=mode, watcher=watcher)
        self.say(f"{scan.summary} {summary(inference)}" if scan.has_news else summary(inference))
        if inference.run.failures:
            raise CommandError(inference.run.error)
        if scan.failures:
            raise CommandError(scan.complaint)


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
    told = ", ".join(f"{what}: {n}" for what, n in counts.items() if n is not None)
    return f"{told.capitalize()}. {notice()}".strip()
