"""Once the models are cached, nothing reaches for the network.

The mind runs in a network namespace of its own that has no route. The kernel counts every attempt
to leave it, those of native libraries too, which a hook in Python would not see.
"""

import subprocess
import sys

import pytest

from semantics.catalogue import cache_folder
from tests.faults.minds import portrait
from tests.site.minds import MANAGE


def test_a_days_use_makes_no_attempt_to_reach_the_network(unread, undisturbed, tmp_path):
    if sys.platform != "linux" or subprocess.run(["unshare", "--net", "true"]).returncode:
        pytest.skip("A network namespace takes root on Linux.")
    # What this environment turns off, a user's does not.
    environment = {
        name: value
        for name, value in unread.environment.items()
        if not name.startswith(("HF_", "ORT_", "CI", "DO_NOT_TRACK"))
    }
    home = tmp_path / "user"
    environment |= {"HOME": str(home), "MIND_CACHE": str(cache_folder())}
    environment.pop("XDG_CACHE_HOME", None)
    day = subprocess.run(
        ["unshare", "--net", sys.executable, "-m", "tests.faults.offline_day", unread.token],
        cwd=MANAGE.parent,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert day.returncode == 0, day.stdout + day.stderr
    assert day.stdout.split()[-1] == "0"
    # ONNX Runtime's telemetry sends only after a while, but leaves a device id here at once.
    assert not list(home.rglob("*"))
    # The real models read here, and the scripted ones there, so only the words must agree.
    read, expected = portrait(unread)["rules"], undisturbed["rules"]
    assert [rule[:2] for rule in read] == [rule[:2] for rule in expected]
