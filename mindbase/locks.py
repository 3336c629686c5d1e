"""PostgreSQL advisory locks. The server frees them when their process dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from django.db import connection


class Lock(IntEnum):
    WRITE = 0x4D494E4400
    INFERENCE = 0x4D494E4401
    IMPORT = 0x4D494E4402
    MIGRATE = 0x4D494E4403
    LANGUAGE_MODEL = 0x4D494E4404
    REINDEX = 0x4D494E4405
    INSTALL = 0x4D494E4410


@contextmanager
def holding(lock: Lock, *, wait: bool = True) -> Iterator[bool]:
    """Hold a lock across transactions. Without `wait`, gives false when another has it."""
    take = "true FROM pg_advisory_lock" if wait else "pg_try_advisory_lock"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {take}(%s)", [lock.value])
        taken: bool = cursor.fetchone()[0]
    try:
        yield taken
    finally:
        if taken and connection.is_usable():
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [lock.value])
