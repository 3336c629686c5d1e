"""`mind`, with one more job: it notes each start in a file, and waits until it is released."""

import os
import time
from pathlib import Path

from django.db import connection
from procrastinate.contrib.django import app

from mindsite.cli import main


@app.task(name="wait")
def wait(folder, name):
    Path(folder, "known").write_text(" ".join(app.tasks))
    with Path(folder, "starts").open("a") as starts:
        print(name, os.getpid(), file=starts)
    while not Path(folder, "released").exists():
        time.sleep(0.05)
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")


if __name__ == "__main__":
    main()
