from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class TaxonomyConfig(AppConfig):
    name = "taxonomy"
    verbose_name = _("Taxonomy")

    def ready(self) -> None:
        # Unlike a data migration, this also runs after a flush, as Django's own permissions do.
        post_migrate.connect(_seed, sender=self)


def _seed(**signal: Any) -> None:
    from django.db.migrations.executor import MigrationExecutor

    from taxonomy.services.starter import add_starter_set

    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes("taxonomy")):
        add_starter_set()
