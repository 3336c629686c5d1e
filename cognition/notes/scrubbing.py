"""Taking erased text out of the private cluster's files.

PostgreSQL keeps the old version of a row in its table, its indexes, the planner's statistics and
the write-ahead log, until it happens to need the space.
"""

import time
from typing import Any

from django.conf import settings
from django.db import connection

from cognition.models import PendingScrub
from mindbase.models import Event

PATIENCE_SECONDS = 30


def owe_scrub() -> None:
    """In the act that erases, so that a crash before the scrub leaves it owed."""
    if settings.CLUSTER:
        PendingScrub.objects.create()


def scrub() -> bool:
    """False while it is still owed: a long export or backup may go on reading the old rows.

    Call it outside any transaction or lock, since it waits for those of others to end.
    """
    owed = list(PendingScrub.objects.values_list("pk", flat=True)) if settings.CLUSTER else []
    if not owed:
        return True
    if not _outlast_open_transactions():
        return False
    _run(
        "DELETE FROM pg_statistic USING pg_class "
        "WHERE starelid = pg_class.oid AND relnamespace = 'public'::regnamespace"
    )
    if not _outlast_open_transactions():
        return False
    tables = set(connection.introspection.table_names()) - {Event._meta.db_table}
    _run(f"VACUUM FULL pg_statistic, {', '.join(map(connection.ops.quote_name, sorted(tables)))}")
    _run("ANALYZE")
    _overwrite_log()
    PendingScrub.objects.filter(pk__in=owed).delete()
    return True


def _outlast_open_transactions() -> bool:
    """VACUUM keeps the rows that one of them could still see."""
    [(now,)] = _run("SELECT pg_current_xact_id()::xid::text")
    deadline = time.monotonic() + PATIENCE_SECONDS
    while _run(
        "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid() "
        "AND greatest(age(backend_xmin), age(backend_xid)) > age(%s::xid)",
        now,
    ):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def _overwrite_log() -> None:
    """A checkpoint keeps old segments for reuse, and a switch fills one with zeros."""
    _switch_segment()
    _run("CHECKPOINT")
    [(last,)] = _run("SELECT max(name) FROM pg_ls_waldir() WHERE length(name) = 24")
    while _switch_segment() < last:
        pass
    _run("CHECKPOINT")


def _switch_segment() -> str:
    """Gives the name of the one that it finished. An unused one would not be switched."""
    _run("SELECT pg_logical_emit_message(false, 'scrub', '')")
    [(finished,)] = _run("SELECT pg_walfile_name(pg_switch_wal() - 1)")
    return str(finished)


def _run(statement: str, *values: str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return list(cursor.fetchall()) if cursor.description else []
