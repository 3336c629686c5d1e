"""What the admins of terms and of entities share."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from mindbase.actors import actor_of
from mindbase.admin import ServiceAdmin
from mindbase.audit import acting
from mindbase.refusals import Refusal
from taxonomy.domain.facets import HEURISTIC
from taxonomy.models import Node
from taxonomy.services.deletion import delete_node
from taxonomy.services.entities import confirm_node


class NodeAdmin(ServiceAdmin):
    search_fields = ("name__unaccent", "description__unaccent")
    actions: tuple[str, ...] = ("confirm",)

    @admin.action(description=_("Confirm the selected proposals"), permissions=["change"])
    def confirm(self, request: HttpRequest, nodes: QuerySet[Node]) -> None:
        with acting(actor_of(request), "confirm_node"):
            for node in nodes.exclude(kind=HEURISTIC):
                confirm_node(actor=actor_of(request), node=node)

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
                refusals.append(str(refusal))
            transaction.set_rollback(True)
        return list(map(str, objs)), {self.opts.verbose_name_plural: len(objs)}, set(), refusals

    def delete_model(self, request: HttpRequest, obj: Node) -> None:
        delete_node(actor=actor_of(request), node=obj)

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[Node]) -> None:
        with acting(actor_of(request), "delete"):
            for node in queryset:
                self.delete_model(request, node)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """The admin's own log would keep the name."""

    def construct_change_message(self, *args: Any, **kwargs: Any) -> Any:
        """It would read what the formsets saved, and they save nothing."""
