from typing import Any

from django.core.management.base import CommandError

from mindbase.commands import MindCommand
from mindsite.checkup import examine
from mindsite.cron import crontab_line


class Command(MindCommand):
    help = "Check the database, the models, Ollama and the invariants; print a crontab line."

    def handle(self, *args: Any, **options: Any) -> None:
        faults = set()
        for finding in examine():
            mark = "FAULT: " if finding.is_fault else ""
            self.say(f"{finding.subject:<12}{mark}{finding.state}")
            if finding.is_fault:
                faults.add(finding.subject)
        self.say(f"\nTo read new notes every hour, add this with `crontab -e`:\n{crontab_line()}")
        if faults:
            raise CommandError(f"These need attention: {', '.join(sorted(faults))}.")
