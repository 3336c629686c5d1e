"""A day's use of the mind in MIND_HOME. Prints how many attempts found no route."""

import fcntl
import os
import socket
import struct
import sys
from pathlib import Path

from tests.faults.minds import jobs_left, sign_in, upload, visiting
from tests.site.minds import Mind, eventually

SET_FLAGS, UP = 0x8914, 1


def raise_loopback():
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, SET_FLAGS, struct.pack("16sH22x", b"lo", UP))


def failed_attempts():
    """Those with no route, and those to a port of loopback on which nothing listens."""
    rows = [line.split() for line in Path("/proc/net/snmp").read_text().splitlines()]
    counts = {
        name: value
        for names, values in zip(rows[::2], rows[1::2], strict=True)
        for name, value in zip(names, values, strict=True)
    }
    return sum(int(counts[name]) for name in ("OutNoRoutes", "NoPorts", "AttemptFails"))


def use(mind):
    mind.run("infer")
    with mind.running("lab", "--port=0", "--no-browser") as lab, visiting(mind, lab) as client:
        sign_in(mind, client)
        upload(client, ["We had soup for lunch."])
        for path in ("/lab/", "/lab/rules/?q=anger", "/admin/", "/docs", "/health/cognition"):
            client.get(path).raise_for_status()
        client.post("/classify", json={"text": "The only server failed."}).raise_for_status()
        client.post("/consult", json={"situation": "I am angry."}).raise_for_status()
        eventually(lambda: not jobs_left(mind))
        lab.terminate()
        lab.wait()
    for command in ("doctor", "export"):
        mind.run(command)


if __name__ == "__main__":
    raise_loopback()
    mind = Mind(Path(os.environ["MIND_HOME"]))
    mind.token = sys.argv[1]
    use(mind)
    print(failed_attempts())
