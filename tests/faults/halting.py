"""The scripted `mind`, except that it stops itself just before a chosen SQL statement.

The test then kills it, or lets a rival go first. The moment is the same on any machine.
"""

import json
import os
import re
import signal
import sys
import traceback
from itertools import count
from pathlib import Path

from django.db.backends.signals import connection_created

sys.path[0] = str(Path(__file__).parents[2])
MOMENT = json.loads(os.environ["HALT"])
matches = count(1)


def is_within(function):
    return any(frame.f_code.co_name == function for frame, _ in traceback.walk_stack(None))


def halt(execute, sql, *rest):
    matching = re.search(MOMENT["before"], str(sql)) and is_within(MOMENT["within"])
    if matching and next(matches) == MOMENT["number"]:
        signal.raise_signal(signal.SIGSTOP)
    return execute(sql, *rest)


def watch(connection, **_):
    from cognition.inference import pipeline
    from cognition.search import vectors

    # So that a handful of thoughts is several batches.
    for module in (pipeline, vectors):
        assert module.BATCH
        module.BATCH = 2
    if halt not in connection.execute_wrappers:
        connection.execute_wrappers.append(halt)


if __name__ == "__main__":
    from tests.faults.scripted_mind import main

    connection_created.connect(watch)
    main()
