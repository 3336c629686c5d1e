from dataclasses import asdict
from typing import Any

from django.apps import AppConfig
from django.apps.registry import Apps
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from cognition.domain import modes


class CognitionConfig(AppConfig):
    name = "cognition"
    verbose_name = _("Mind")

    def ready(self) -> None:
        post_migrate.connect(seed_modes, sender=self)


def seed_modes(app_config: AppConfig, apps: Apps | None = None, **signal: Any) -> None:
    """Give an empty database the shipped modes. Django passes no `apps` after a flush."""
    if apps and "mode" not in apps.all_models["cognition"]:
        return
    mode = apps.get_model("cognition", "Mode") if apps else app_config.get_model("Mode")
    if not mode._default_manager.exists():
        mode._default_manager.bulk_create(
            mode(**asdict(lens), current=lens.name == modes.DEFAULT) for lens in modes.SHIPPED
        )
