from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from mindbase.admin import name_model
from mindsite.access.tokens import revoke_token
from mindsite.models import Token

admin.site.site_header = admin.site.site_title = "Synthetic Mind"
admin.site.site_url = "/lab/"

FIELDS = {
    "user": _("account"),
    "created_at": _("created"),
    "used_at": _("last used"),
    "revoked_at": _("revoked"),
}
name_model(Token, _("token"), _("tokens"), FIELDS)


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Tokens are issued in the lab or by `mind token`, which can show the secret."""

    list_display = ("__str__", "scope", "user", "created_at", "used_at", "revoked_at")
    list_filter = ("scope",)
    list_select_related = ("user",)
    fields = ("name", "scope", "user", "created_at", "used_at", "revoked_at")
    readonly_fields = fields[1:]
    actions = ("revoke",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Token | None = None) -> bool:
        return False

    @admin.action(description=_("Revoke the selected tokens"), permissions=["change"])
    def revoke(self, request: HttpRequest, tokens: QuerySet[Token]) -> None:
        for token in tokens:
            revoke_token(token_id=token.id)
        messages.success(request, _("The selected tokens no longer work."))
