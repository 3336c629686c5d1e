"""Serves consults from a mind of RULES rules. Its imports come from an earlier checkout."""

import sys

from django.db import connection

from benchmarks.quality.scratch import set_up_django
from benchmarks.speed.peers.__main__ import serve


class Peer:
    def __init__(self) -> None:
        set_up_django()
        from benchmarks.speed.seeding import Size, fill
        from mindsite.opening import open_mind

        open_mind()
        fill(Size(int(sys.argv[1])))
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")

    def consult(self, text: str) -> None:
        from cognition.services.consult import consult  # type: ignore[import-not-found]

        from benchmarks.speed.seeding import OWNER

        consult(actor=OWNER, situation=text)


if __name__ == "__main__":
    serve(__name__)
