"""Loads a backup in one transaction, so that a failure at any point changes nothing."""

import json
import shutil
import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.management import call_command
from django.db import DataError, IntegrityError, connection, transaction

from mindbase.locks import Lock, holding
from mindbase.models import Event
from mindbase.refusals import Refusal
from mindsite.access.grants import WaysIn
from mindsite.backups.contents import FORMAT, MANIFEST, SIGN_INS, Table, of_the_mind, tables_after
from mindsite.environment import APPLICATION_NAME
from mindsite.errors import first_line
from mindsite.opening import Migrations, known_migrations

DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, DataError, IntegrityError)


def restore_backup(*, path: Path, replace: bool = False) -> None:
    try:
        with ZipFile(path) as archive, holding(Lock.MIGRATE), transaction.atomic():
            manifest = json.loads(archive.read(MANIFEST))
            saved = _migrations_of(manifest)
            ways_in = WaysIn.now()
            _claim_mind(replace=replace)
            _rewind_schema(saved)
            _load(archive, tables_after(saved), manifest["tables"])
            _migrate()
            ways_in.close_all_others()
    except OSError as error:
        raise Refusal(f"{path} could not be read ({error.strerror}).") from error
    except DAMAGE as error:
        raise Refusal(
            f"{path} is not a backup, or is damaged ({first_line(error)}); nothing was changed."
        ) from error


def _migrations_of(manifest: Any) -> Migrations:
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise ValueError("its manifest is of another format")
    saved = {(app, name) for app, name in manifest["migrations"]}
    if not saved <= known_migrations():
        raise Refusal("A newer version made this backup; upgrade, then restore it.")
    return saved


def _claim_mind(*, replace: bool) -> None:
    with connection.cursor() as cursor:
        # Every change takes this lock, so none slips in between the look and the emptying.
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [Lock.WRITE.value])
        if Event.objects.exists():
            if not replace:
                raise Refusal("This mind is not empty; pass --replace to overwrite it.")
            _refuse_if_in_use()
        cursor.execute("DELETE FROM procrastinate_jobs")
    _empty([*SIGN_INS, *(table.name for table in tables_after(known_migrations()))])


def _refuse_if_in_use() -> None:
    """A running process would go on with the old mind's ids in its memory."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = %s AND pid <> pg_backend_pid()",
            [APPLICATION_NAME],
        )
        if cursor.rowcount:
            raise Refusal("This mind is in use; close its lab, workers and other commands first.")


def _rewind_schema(saved: Migrations) -> None:
    """An older backup is loaded into the tables of its day, and then upgraded like any mind."""
    for app in sorted({app for app, _ in of_the_mind(known_migrations()) - saved}):
        last = max((name for owner, name in saved if owner == app), default="zero")
        _migrate(app, last)


def _migrate(*target: str) -> None:
    with connection.cursor() as cursor:
        # A table cannot be altered while checks of its rows wait for the end of the transaction.
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    call_command("migrate", *target, verbosity=0, skip_checks=True)


def _load(archive: ZipFile, tables: list[Table], described: dict[str, Any]) -> None:
    # Rewinding may have written rows of its own.
    _empty([table.name for table in tables])
    with connection.cursor() as cursor, connection.wrap_database_errors:
        for table in tables:
            if described[table.name]["columns"] != table.columns:
                raise ValueError(f"{table.name} has other columns")
            with (
                archive.open(table.member) as member,
                cursor.copy(table.copy("FROM STDIN")) as rows,
            ):
                shutil.copyfileobj(member, rows)
            for column, sequence in table.sequences().items():
                last = described[table.name]["last_ids"][column]
                cursor.execute("SELECT setval(quote_ident(%s)::regclass, %s)", [sequence, last])
            cursor.execute(f"ANALYZE {connection.ops.quote_name(table.name)}")
    connection.check_constraints()


def _empty(tables: list[str]) -> None:
    connection.check_constraints()
    names = ", ".join(map(connection.ops.quote_name, tables))
    with connection.cursor() as cursor:
        # Restarting a sequence also makes the later `setval` roll back, which it otherwise won't.
        cursor.execute(f"TRUNCATE {names} RESTART IDENTITY CASCADE")
