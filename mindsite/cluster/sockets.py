"""A way to the server's socket that is short enough for any client."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from mindsite.errors import CannotOpen
from mindsite.folders import make_private

PORT = 5432
"""It only names the socket file: the server has no TCP port."""

SOCKET_NAME = f".s.PGSQL.{PORT}"
MAX_SOCKET_PATH = 100


def socket_folder(data: Path) -> Path:
    """The data folder itself, or a link to it where libpq could not take its path."""
    too_long = len(os.fsencode(data / SOCKET_NAME)) > MAX_SOCKET_PATH
    if not too_long and "," not in str(data):
        return data
    # Not TMPDIR, which may be as long, and differs between a shell and cron.
    return Path(f"/tmp/synthetic-mind-{os.geteuid()}", sha256(bytes(data)).hexdigest()[:16])


def link_socket_folder(data: Path) -> None:
    link = socket_folder(data)
    if link == data:
        return
    found = make_private(link.parent).lstat()
    if found.st_uid != os.geteuid() or found.st_mode & 0o077:
        raise CannotOpen(f"{link.parent} is open to other users; remove it and try again.")
    with suppress(FileExistsError):
        link.symlink_to(data)
