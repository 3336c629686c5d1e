"""What people read for the names that the mind stores."""

import re

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from cognition.domain.drift import Drift
from cognition.models.choices import MODES
from mindbase.models import Event
from mindbase.stored_messages import in_readers_language

ACTORS = {
    "system:inference": _("inference"),
    "owner:command-line": _("command line"),
}

EXTRACTORS = {
    "stated": _("Built-in reader"),
    "implied": _("Language model"),
    "filing": _("Language model"),
}

FLAGS = {
    r"--date-order( dmy \w+ --date-order mdy)?": _("Date order"),
    r"--text-column": _("Text column"),
    r"`mind ollama \S+ --allow-remote`": _("Allow a cloud model"),
}

VERBS = {
    "accept_discovery": _("Discovery accepted"),
    "add_context": _("Facet added"),
    "add_link": _("Facet added"),
    "add_term": _("Added"),
    "configure": _("Configured"),
    "confirm_link": _("Facet confirmed"),
    "confirm_node": _("Confirmed"),
    "define_kind": _("Configured"),
    "delete": _("Deleted"),
    "dismiss_link": _("Facet removed"),
    "edit_entity": _("Edited"),
    "edit_term": _("Edited"),
    "import": _("Imported"),
    "mode": _("The mode was switched"),
    "record_entity": _("Added"),
    "reword": _("Edited"),
    "suggest": _("Facet suggested"),
    "admit": _("Admitted by a mode"),
    "approve": _("Approved"),
    "confirm": _("Confirmed"),
    "contradict": _("Contradiction opened"),
    "dismiss": _("Dismissed"),
    "evidence": _("Its note changed"),
    "follow": _("Contradiction reopened"),
    "forget": _("Text erased"),
    "keep": _("It still holds"),
    "merge": _("Found again in a note"),
    "modify": _("Edited"),
    "outcome": _("Outcome recorded"),
    "propose": _("Proposed"),
    "reaffirm": _("It still holds"),
    "recall": _("Checked against the other rules"),
    "reject": _("Rejected"),
    "reopen": _("Contradiction reopened"),
    "reread": _("Its note was read again"),
    "resolve": _("Contradiction settled"),
    "share": _("Shared with agents"),
    "track": _("Read against your dated notes"),
    "undo": _("An act was undone"),
    "undo_part": _("An act was undone"),
    "unmerge": _("A quote was split off"),
    "unshare": _("No longer shared"),
    "write": _("Written"),
}

DRIFTS = {
    Drift.MODIFIED: _("Edited"),
    Drift.APPROVED: _("Approved"),
    Drift.RETIRED: _("Retired"),
    Drift.REVIVED: _("Revived"),
    Drift.RESCORED: _("Scores moved"),
    Drift.PROPOSED: _("Proposed"),
}


def decision_in_words(verb: str, count: int) -> str:
    sentences = {
        "approve": ngettext("%(count)d rule approved.", "%(count)d rules approved.", count),
        "modify": ngettext("%(count)d rule edited.", "%(count)d rules edited.", count),
        "reject": ngettext("%(count)d rule rejected.", "%(count)d rules rejected.", count),
        "share": ngettext("%(count)d rule shared.", "%(count)d rules shared.", count),
        "unshare": ngettext(
            "%(count)d rule is no longer shared.", "%(count)d rules are no longer shared.", count
        ),
    }
    return sentences[verb] % {"count": count}


def cause_in_words(stored: str) -> str:
    """A command's flags give way to the labels of the fields that do the same in the lab."""
    message = in_readers_language(stored)
    for flags, label in FLAGS.items():
        message = re.sub(flags, f"“{label}”", message)
    return message


def verb_label(event: Event) -> str:
    if event.verb == "merge" and event.subject.startswith("taxonomy."):
        return str(_("Two terms were merged"))
    return str(VERBS.get(event.verb, _("Changed")))


def mode_label(name: str) -> str:
    return str(MODES.get(name, name))


def actor_label(actor: str) -> str:
    return str(ACTORS.get(actor, actor.removeprefix("owner:")))


def extractor_label(name: str) -> str:
    return str(EXTRACTORS.get(name, name))
