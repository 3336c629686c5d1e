"""Runs one peer in the current folder: `PEER` serves calls, and `PEER TEXT` searches once."""

import os
import pickle
import sys
from importlib import import_module

from benchmarks.speed.timing import timed_each


def serve(module: str) -> None:
    # Whatever a library prints must stay out of the answers.
    calls, answers = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    peer = import_module(module).Peer()
    while calls.peek(1):
        method, items = pickle.load(calls)
        pickle.dump(timed_each(getattr(peer, method), items), answers)
        answers.flush()


if __name__ == "__main__":
    name, *text = sys.argv[1:]
    if text:
        print(*import_module(f"{__package__}.{name}").Peer().search(*text), sep="\n")
    else:
        serve(f"{__package__}.{name}")
