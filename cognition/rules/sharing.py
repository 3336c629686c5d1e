"""What agents are told when they get no rule."""

from django.utils.translation import gettext as _

from cognition.models import Heuristic


def why_no_rules() -> str:
    """It depends on the shared rules alone, so it gives away nothing about the others."""
    if Heuristic.objects.shared().exists():
        return _("None of the rules that the owner has shared fits this request in this mode.")
    return _(
        "The owner has not shared any rule with agents. They can do so in the lab, "
        "under Review, or with `mind share`."
    )
