"""What the admins of terms and of entities share."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from mindbase.actors import actor_of
from mindbase.admin import ServiceAdmin
from mindbase.audit import acting, subject_of
from mindbase.models import Audited
from mindbase.refusals import Refusal
from taxonomy.domain.facets import HEURISTIC
from taxonomy.models import Link, Node
from taxonomy.services.deletion import delete_node
from taxonomy.services.entities import confirm_node

USES_SHOWN = 50


class NodeAdmin(ServiceAdmin):
    search_fields = ("name__unaccent", "description__unaccent")
    actions: tuple[str, ...] = ("confirm",)

    @admin.action(description=_("Confirm the selected proposals"), permissions=["change"])
    def confirm(self, request: HttpRequest, nodes: QuerySet[Node]) -> None:
        proposals = list(nodes.filter(confirmed=False).exclude(kind=HEURISTIC))
        with acting(actor_of(request), "confirm_node"):
            for node in proposals:
                confirm_node(actor=actor_of(request), node=node)
        said = ngettext("%(count)d confirmed.", "%(count)d confirmed.", len(proposals))
        self.message_user(request, said % {"count": len(proposals)}, messages.SUCCESS)
        if nodes.filter(kind=HEURISTIC).exists():
            messages.warning(request, str(_("A rule is approved among the rules, not here.")))

    def events_about(self, row: Audited) -> Q:
        links = Link.objects.filter(source=row.pk).values("pk")
        return super().events_about(row) | Q(subject=subject_of(Link), subject_id__in=links)

    def has_delete_permission(self, request: HttpRequest, obj: Node | None = None) -> bool:
        allowed = admin.ModelAdmin.has_delete_permission(self, request, obj)
        return allowed and not (obj and obj.kind == HEURISTIC)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """A trial run, so that the confirmation page gives the service's own refusal."""
        refusals = []
        with transaction.atomic():
            try:
                self.delete_queryset(request, objs)
            except Refusal as refusal:
                refusals.append(refusal.on_a_page)
            transaction.set_rollback(True)
        going = [line for node in objs for line in (node.label, _facets_lost(node)) if line]
        return going, {self.opts.verbose_name_plural: len(objs)}, set(), refusals

    def delete_model(self, request: HttpRequest, obj: Node) -> None:
        delete_node(actor=actor_of(request), node=obj)

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[Node]) -> None:
        with acting(actor_of(request), "delete"):
            for node in queryset:
                self.delete_model(request, node)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """The admin's own log would keep the name."""


def _facets_lost(node: Node) -> list[str]:
    users = Node.objects.visible().filter(pk__in=node.uses.in_sight().values("source"))
    names = users.order_by("pk").values_list("name", flat=True)
    lines = [
        _("Its place as a facet of “%(name)s”") % {"name": name} for name in names[:USES_SHOWN]
    ]
    more = names[USES_SHOWN:].count()
    return [*lines, _("And %(more)s more.") % {"more": more}] if more else lines
