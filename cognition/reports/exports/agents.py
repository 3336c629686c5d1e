"""Shared rules and Decisions as an AGENTS.md. It goes to cloud models, so it holds wording only."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from cognition.consult.decisions import Decided, Decisions
from cognition.consult.view import View
from cognition.domain.contradictions import Resolution
from cognition.domain.modes import ALL, EVERYTHING
from cognition.domain.settlements import Place
from cognition.models import Contradiction, Heuristic
from cognition.notes.importers.notes import GENERATOR
from cognition.reports.exports.markup import literal, wording
from cognition.rules.contradictions import precedence
from cognition.rules.modes import lens_named
from cognition.rules.sharing import why_no_rules
from cognition.search.listing import find_rules
from mindbase.refusals import Refusal
from taxonomy.domain.facets import PROJECT
from taxonomy.queries.filters import FILTERS, filter_by_facets, targets_meant


def lines(project: str, domain: str, mode: str) -> Iterator[str]:
    facets = {name: [value] for name, value in (("project", project), ("domain", domain)) if value}
    for name, [value] in facets.items():
        if not targets_meant(value, FILTERS[name][1]):
            raise Refusal(_("Nothing is named “%(name)s”.") % {"name": value}, field=name)
    rules = list(find_rules(lens_named(mode or ALL), facets=facets, for_agent=True))
    remarks, decided = _remarks(rules), list(_decisions(project, domain))
    scope = ", ".join(literal(name) for name in (project, domain, mode) if name)
    yield f"<!-- {GENERATOR} wrote this file. Change the rules there, and export again. -->\n"
    yield f"# Rules to work by{f': {scope}' if scope else ''}\n\n"
    if rules:
        yield "The owner approved each of these. Follow those that apply.\n\n"
    elif not decided:
        yield f"None. {why_no_rules()}\n"
    for number, rule in enumerate(rules, 1):
        yield " ".join([f"{number}. {wording(rule)}", *remarks[rule.lineage_id]]) + "\n"
    if decided:
        yield "\n" * bool(rules) + "## Decisions\n\n"
        yield "Each holds in its project. Ask the owner before you take a rejected option.\n\n"
        yield from decided


def _decisions(project: str, domain: str) -> Iterator[str]:
    here = [Place(node.pk, PROJECT) for node in targets_meant(project, (PROJECT,)) if project]
    decisions = Decisions.at(View(EVERYTHING, for_agent=True), here)
    asked = {"domain": [domain] if domain else []}
    nodes = filter_by_facets(decisions.nodes, asked, sight=decisions.sight).order_by("pk")
    listed = decisions.load(nodes.values_list("pk", flat=True)).values()
    for one in listed:
        if not one.is_superseded:
            yield from _decision(one)
    for one in listed:
        if one.is_superseded:
            successor = decisions.successor_of(one)
            by = f" by “{literal(successor.node.name)}”" if successor else ""
            yield f"- Superseded{by}, so do not follow: {literal(one.node.name)}\n"


def _decision(one: Decided) -> Iterator[str]:
    parts = {
        "Holds in": ", ".join(home.name for home in one.holds_in),
        "Chosen": one.choice.chosen,
        "Because": one.choice.reason,
        "Rejected": "; ".join(one.choice.rejected),
    }
    yield f"- {literal(one.node.name)}\n"
    yield from (f"  - {name}: {literal(text)}\n" for name, text in parts.items() if text)


def _remarks(rules: list[Heuristic]) -> dict[int, list[str]]:
    """What an agent needs in order to choose between two listed rules that disagree."""
    numbers = {rule.lineage_id: number for number, rule in enumerate(rules, 1)}
    remarks = defaultdict(list)
    for winner, loser in sorted(precedence()):
        if loser in numbers:
            remarks[winner].append(f"(Where both apply, this overrides rule {numbers[loser]}.)")
    pairs = Contradiction.objects.select_related("a", "b", "a_scope", "b_scope").order_by("pk")
    for pair in pairs.filter(open=True, a__lineage__in=numbers, b__lineage__in=numbers):
        other = numbers[pair.b.lineage_id]
        remarks[pair.a.lineage_id].append(f"(Disagrees with rule {other}: ask the owner.)")
    for pair in pairs.filter(resolution=Resolution.SCOPED):
        for rule, scope in ((pair.a, pair.a_scope), (pair.b, pair.b_scope)):
            if scope and scope.confirmed:
                remarks[rule.lineage_id].append(f"(Holds in: {literal(scope.name)}.)")
    return remarks
