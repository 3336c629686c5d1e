"""A mind for tests and benchmarks, which must never touch the owner's."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mindsite.cluster.server import Cluster


@contextmanager
def throwaway_home() -> Iterator[Cluster | None]:
    """Point the environment at a temporary folder. Enter it before Django reads its settings.

    Gives the cluster for the caller to start, or None when `DATABASE_URL` names a server.
    """
    with TemporaryDirectory(prefix="mind-") as folder:
        cluster = Cluster(Path(folder).resolve())
        external = os.environ.get("DATABASE_URL")
        os.environ.update(MIND_HOME=folder, DATABASE_URL=external or cluster.url)
        try:
            yield None if external else cluster
        finally:
            cluster.stop()
            if not external:
                del os.environ["DATABASE_URL"]
