"""Serves consults from a mind of RULES rules. Its imports come from a checkout of 0.4.0."""

import sys
from importlib import import_module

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
        from benchmarks.speed.seeding import OWNER

        import_module("cognition.services.consult").consult(actor=OWNER, situation=text)


if __name__ == "__main__":
    serve(__name__)
