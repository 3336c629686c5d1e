"""Writes a backup while the mind stays in use."""

import json
import os
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, transaction

from mindbase.locks import Lock, holding
from mindbase.refusals import Refusal
from mindsite.backups.contents import FORMAT, MANIFEST, Table, of_the_mind, tables_after
from mindsite.opening import applied_migrations, known_migrations


def save_backup(*, path: Path, replace: bool = False) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists() and not (replace and path.is_file()):
        raise Refusal(f"{path} already exists; choose another name, or pass --replace.")
    try:
        with NamedTemporaryFile(dir=path.parent, prefix=".backup-", delete=False) as draft:
            try:
                with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                    _write_mind(archive)
                draft.flush()
                os.fsync(draft.fileno())
                Path(draft.name).replace(path)
            finally:
                Path(draft.name).unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{path} could not be written ({error.strerror}).") from error


def _write_mind(archive: ZipFile) -> None:
    with holding(Lock.MIGRATE), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        migrations = of_the_mind(applied_migrations())
        if not migrations <= known_migrations():
            raise Refusal("A newer version has upgraded this mind; make the backup with that one.")
        tables = {table.name: _write_table(archive, table) for table in tables_after(migrations)}
    manifest = {"format": FORMAT, "migrations": sorted(migrations), "tables": tables}
    archive.writestr(MANIFEST, json.dumps(manifest, indent=1))


def _write_table(archive: ZipFile, table: Table) -> dict[str, Any]:
    with (
        archive.open(table.member, "w", force_zip64=True) as member,
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(table.copy("TO STDOUT")) as rows,
    ):
        for row in rows:
            member.write(row)
    # The history names deleted rows by id, so a restored mind must not use those ids again.
    last_ids = {column: _last_value(name) for column, name in table.sequences().items()}
    return {"columns": table.columns, "last_ids": last_ids}


def _last_value(sequence: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT last_value FROM {connection.ops.quote_name(sequence)}")
        return int(cursor.fetchone()[0])
