"""What people read for each relation, kind, warning and finding."""

from django.utils.translation import gettext_lazy as _

from taxonomy.discovery.findings import Finding
from taxonomy.domain import facets
from taxonomy.domain.facets import Relation
from taxonomy.domain.naming import Flaw

FACETS = {
    Relation.INSTANCE_OF.value: _("identity"),
    Relation.COMPOSED_OF.value: _("composition"),
    Relation.PERFORMS.value: _("action"),
    Relation.SOLVED_BY.value: _("solution"),
    Relation.SERVES.value: _("purpose"),
    Relation.BELONGS_TO.value: _("context"),
    Relation.IN_DOMAIN.value: _("domain"),
}

RELATIONS = {
    Relation.INSTANCE_OF.value: _("is a case of"),
    Relation.COMPOSED_OF.value: _("is made of"),
    Relation.PERFORMS.value: _("performs"),
    Relation.SOLVED_BY.value: _("is solved by"),
    Relation.SERVES.value: _("serves"),
    Relation.BELONGS_TO.value: _("belongs to"),
    Relation.IN_DOMAIN.value: _("is in the domain"),
}

_KINDS = {
    facets.CONCEPT: _("Concept"),
    facets.DOMAIN: _("Domain"),
    facets.PROJECT: _("Project"),
    facets.CLIENT: _("Client"),
    facets.TECHNOLOGY: _("Technology"),
    facets.PROBLEM: _("Problem"),
    facets.DECISION: _("Decision"),
    facets.VULNERABILITY: _("Vulnerability"),
    facets.HEURISTIC: _("Rule"),
    "bug": _("Bug"),
    "incident": _("Incident"),
    "component": _("Component"),
    "pattern": _("Pattern"),
    "threat": _("Threat"),
    "exploit": _("Exploit"),
    "asset": _("Asset"),
    "control": _("Control"),
    "shoot": _("Shoot"),
    "location": _("Location"),
    "gear": _("Gear"),
    "technique": _("Technique"),
}

STARTER_NAMES = {
    "Unfiled": _("Unfiled"),
    "Cybersecurity": _("Cybersecurity"),
    "Data": _("Data"),
    "Business": _("Business"),
    "Work": _("Work"),
    "Money": _("Money"),
    "Health": _("Health"),
    "Relationships": _("Relationships"),
    "Learning": _("Learning"),
    "Writing": _("Writing"),
    "Photography": _("Photography"),
    "Cooking": _("Cooking"),
    "Home and garden": _("Home and garden"),
    "Travel": _("Travel"),
}

FLAWS = {
    Flaw.PROJECT_SPECIFIC: _(
        "This name is tied to one project. Name the kind of thing, so that others can share it."
    ),
    Flaw.TOO_NARROW: _("This name fits one occasion only. Name what it is a case of."),
    Flaw.TOO_BROAD: _("This name is too broad to connect anything. It may be a Domain."),
}

NO_DOMAIN = _("It has no domain, so a search by field will miss it.")

FINDINGS = {
    Finding.SOLVED_ELSEWHERE.value: _("Solved elsewhere"),
    Finding.TRANSFERABLE_RULE.value: _("May transfer"),
    Finding.SHARED_CONCEPT.value: _("Shared Concept"),
    Finding.SHARED_TECHNOLOGY.value: _("Shared Technology"),
    Finding.UNDER_CLASSIFIED.value: _("No domain"),
    Finding.STALE.value: _("Stale"),
}


def term_label(name: str) -> str:
    """A starter term that keeps its name is shown in the reader's language."""
    return str(STARTER_NAMES.get(name, name))


def nothing_meant(value: str) -> str:
    """How a filter reads when no term answers to it."""
    return str(_("a deleted term")) if value.startswith("id:") else value


def kind_label(kind: str) -> str:
    return str(_KINDS.get(kind, kind.replace("-", " ").capitalize()))
