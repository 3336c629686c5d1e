"""A failed database or a full disk: no bug, so told in one sentence and without a traceback."""

import errno
import logging
import shutil

from django.conf import settings
from django.db import OperationalError
from django.utils.translation import gettext as _
from psycopg.errors import DiskFull

from mindsite.cluster.server import LOW_DISK_BYTES
from mindsite.errors import first_line


def outage(error: BaseException | None) -> str | None:
    """What to tell a person; None for any other error."""
    if is_full_disk(error):
        return full_disk()
    if isinstance(error, OperationalError):
        return f"The database failed ({first_line(error)}); `mind doctor` shows its state."
    return None


def full_disk() -> str:
    return _("The disk is full; make room and try again. What was saved before is safe.")


def is_full_disk(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    if isinstance(error, OperationalError):
        # A server with no room for its journal stops, and may not get to say why.
        return isinstance(error.__cause__, DiskFull) or _cluster_lacks_room()
    return False


def _cluster_lacks_room() -> bool:
    exists = settings.CLUSTER and settings.CLUSTER.exists()
    return bool(exists) and shutil.disk_usage(settings.MIND_HOME).free < LOW_DISK_BYTES


class OneLineOutages(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and (sentence := outage(record.exc_info[1])):
            record.msg, record.args, record.exc_info = sentence, (), None
        return True
