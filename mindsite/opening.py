"""Makes the mind ready for use. When it already is, that costs a ping and a few small queries."""

import pkgutil
import re
import sys
from importlib.util import find_spec

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, NotSupportedError, OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder

from mindbase.locks import Lock, holding
from mindsite.errors import CannotOpen, NoMind, first_line
from mindsite.models import Installation
from mindsite.outages import full_disk, is_full_disk

EXTENSIONS = ("vector", "pg_trgm", "unaccent")
OLDEST_PGVECTOR = (0, 8)

Migrations = set[tuple[str, str]]


def open_mind(*, create: bool = True) -> None:
    if not create and settings.CLUSTER and not settings.CLUSTER.exists():
        raise _no_mind()
    reach_database()
    applied = applied_migrations()
    if not create and not any(app == "mindbase" for app, _ in applied):
        raise _no_mind()
    _require_recent_pgvector()
    if not _is_up_to_date(applied):
        _migrate()
    settings.SECRET_KEY = Installation.objects.get().secret_key


def reach_database() -> None:
    try:
        if settings.CLUSTER:
            settings.CLUSTER.start()
        connection.ensure_connection()
    except (OSError, OperationalError) as error:
        raise CannotOpen(_why_unreachable(error)) from error
    except NotSupportedError as error:
        raise CannotOpen(f"{location()} is too old: {first_line(error)}") from error


def _require_recent_pgvector() -> None:
    """The version in this database, or else the one that creating the extension would give."""
    if settings.CLUSTER:
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT coalesce(installed_version, default_version) "
            "FROM pg_available_extensions WHERE name = 'vector'"
        )
        found = cursor.fetchone()
    if found and tuple(map(int, re.findall(r"\d+", found[0]))) < OLDEST_PGVECTOR:
        raise CannotOpen(
            f"{location()} has pgvector {found[0]}; install {'.'.join(map(str, OLDEST_PGVECTOR))} "
            "or later on the server, and have a superuser run `ALTER EXTENSION vector UPDATE`."
        )


def _why_unreachable(error: Exception) -> str:
    if is_full_disk(error):
        return full_disk()
    if isinstance(error, OperationalError):
        return f"{location()} cannot be reached ({first_line(error)})."
    return (
        f"The mind in {settings.MIND_HOME} cannot be opened ({error}); "
        "mend that, or set MIND_HOME to another folder."
    )


def location() -> str:
    if settings.CLUSTER:
        return f"The private cluster in {settings.MIND_HOME}"
    return f"The database {connection.settings_dict['NAME']!r} of DATABASE_URL"


def applied_migrations() -> Migrations:
    recorder = MigrationRecorder(connection)
    return set(recorder.migration_qs.values_list("app", "name")) if recorder.has_table() else set()


def known_migrations() -> Migrations:
    """Read from file names: Django's loader would import them all, for every command."""
    found = set()
    for app in apps.get_app_configs():
        package = find_spec(f"{app.name}.migrations")
        for module in pkgutil.iter_modules(package.submodule_search_locations if package else []):
            if module.name[0].isdigit():
                found.add((app.label, module.name))
    return found


def _is_up_to_date(applied: Migrations) -> bool:
    # The installation's row comes last, after the rows that the apps add once migrated.
    return known_migrations() <= applied and Installation.objects.exists()


def _migrate() -> None:
    with holding(Lock.MIGRATE):
        if _is_up_to_date(applied_migrations()):
            return
        if sys.stderr.isatty():
            print("Preparing the database...", file=sys.stderr)
        _create_extensions()
        try:
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        except DatabaseError as error:
            raise CannotOpen(f"{location()} could not be set up ({first_line(error)}).") from error
        Installation.objects.get_or_create(id=1)


def _create_extensions() -> None:
    for name in EXTENSIONS:
        try:
            with connection.cursor() as cursor:
                cursor.execute(f"CREATE EXTENSION IF NOT EXISTS {name}")
        except DatabaseError as error:
            raise CannotOpen(
                f"{location()} lacks the {name} extension ({first_line(error)}); install it on "
                f"the server, and have a superuser run `CREATE EXTENSION {name}` in that database."
            ) from error


def _no_mind() -> NoMind:
    place = f"in {settings.MIND_HOME}" if settings.CLUSTER else "at DATABASE_URL"
    return NoMind(
        f"There is no mind {place}; `mind lab` or `mind ingest` creates one, "
        "and MIND_HOME or DATABASE_URL points at another."
    )
