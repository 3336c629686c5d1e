"""Times one request in the checkout that it is started in, which may be an earlier release.

So it uses only what 0.4.0 has too. The work comes as JSON on standard input.
"""

import json
import sys
import time
from typing import Any

from benchmarks.quality.scratch import set_up_django


def main() -> None:
    work = json.load(sys.stdin)
    set_up_django()
    from django.contrib.auth.models import User
    from rest_framework.test import APIClient

    from mindsite.opening import open_mind

    open_mind()
    if not User.objects.filter(username="benchmark").exists():
        _fill(work)
    client = APIClient(SERVER_NAME="localhost")
    client.force_authenticate(
        User.objects.get_or_create(username="benchmark", is_superuser=True)[0]
    )
    for body in (work["warm_up"], work["body"]):
        began = time.perf_counter()
        response = (client.post if body else client.get)(work["path"], body, format="json")
        seconds = time.perf_counter() - began
        if response.status_code != 200:
            raise SystemExit(response.content.decode())
    json.dump([seconds, response.json()], sys.stdout)


def _fill(work: dict[str, Any]) -> None:
    from benchmarks.quality.approved import approve
    from benchmarks.speed.facets import populate
    from cognition.domain.rules import Wording

    if work["entities"]:
        populate(work["entities"])
    approve([Wording(*rule) for rule in work["rules"]])


if __name__ == "__main__":
    main()
