"""`mind`, with the scripted extractor and judge."""

import sys
from pathlib import Path

from django.db.backends.signals import connection_created

sys.path[0] = str(Path(__file__).parents[2])


def script_models(**_):
    from tests.scripted import script_extractor, script_judge

    script_extractor(setattr)
    script_judge(setattr)


def main():
    from mindsite import cli

    # By then Django is set up, and no model has been asked.
    connection_created.connect(script_models)
    cli.main()


if __name__ == "__main__":
    main()
