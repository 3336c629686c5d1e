from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.text import slugify
from django.utils.translation import gettext as _

from mindbase.actors import actor_of
from mindbase.admin import ServiceAdmin
from mindbase.refusals import Refusal
from taxonomy.models import Kind
from taxonomy.services.profiles import BUILT_IN, define_kind


@admin.register(Kind)
class KindAdmin(ServiceAdmin):
    fields = ("name", "profile", "needs_identity", "active")
    list_display = ("__str__", *fields)
    list_filter = ("profile", "active")
    search_fields = ("name", "profile")

    def get_readonly_fields(self, request: HttpRequest, obj: Kind | None = None) -> list[str]:
        return ["name"] if obj else []

    def has_change_permission(self, request: HttpRequest, obj: Kind | None = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and obj.name in BUILT_IN)

    def save_model(self, request: HttpRequest, obj: Kind, form: Any, change: bool) -> None:
        if not change and (known := Kind.objects.filter(name=slugify(obj.name, True)).first()):
            message = _("The kind “%(name)s” already exists. Open that one to change it.")
            raise Refusal(message % {"name": known.name}, field="name")
        given = {name: getattr(obj, name) for name in self.fields}
        obj.pk = define_kind(actor=actor_of(request), **given).pk
