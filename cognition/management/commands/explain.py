from argparse import ArgumentParser
from itertools import groupby
from typing import Any

from django.utils.timezone import localtime

from cognition.api.shapes import ExplanationSerializer
from cognition.management.lines import rule_line
from cognition.models import Evidence
from cognition.reports.explain import explain
from mindbase.commands import MindCommand
from mindbase.models import Event


class Command(MindCommand):
    help = "Show a rule's thoughts, model calls, versions and decisions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("rule", type=int)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        found = explain(options["rule"])
        if options["json"]:
            self.say_json(ExplanationSerializer(found).data)
            return
        sections = {
            "Versions": [f"v{rule.version} {rule_line(rule)}" for rule in found.versions],
            "Evidence": [_evidence_line(evidence) for evidence in found.evidence],
            "Model calls": [f"{call}, prompt {call.prompt_version}" for call in found.model_calls],
            "Contradictions": [
                f"{pair} ({pair.get_resolution_display() or 'unsettled'})"
                for pair in found.contradictions
            ],
            "Outcomes": [f"{o} ({o.get_result_display()}, {o.status})" for o in found.outcomes],
            "Trail": [_act_line(list(own)) for _act, own in groupby(found.events, lambda e: e.act)],
        }
        self.say(rule_line(found.rule))
        for title, lines in sections.items():
            if lines:
                self.say("\n  ".join([f"\n{title}", *lines]))


def _evidence_line(evidence: Evidence) -> str:
    thought = evidence.thought
    written = f"{localtime(thought.timestamp):%Y-%m-%d}" if thought.timestamp else "undated"
    about = filter(None, [f"thought {thought.pk}", thought.source, written, evidence.status])
    return f"“{evidence.quote}” ({', '.join(about)})"


def _act_line(events: list[Event]) -> str:
    first = events[0]
    rows = dict.fromkeys(f"{e.subject.partition('.')[2]} {e.subject_id}" for e in events)
    return f"{localtime(first.at):%Y-%m-%d %H:%M} {first.actor} {first.verb}: {', '.join(rows)}"
