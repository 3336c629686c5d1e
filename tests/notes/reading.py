"""Reading a text as a file of some name, with no database."""

import io
import tempfile
import zipfile
from pathlib import Path, PurePosixPath

from cognition.notes.importers.formats import Unread, read_file
from cognition.notes.importers.notes import Options


def read(content, name="note.md", **options):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "file")
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_file(file, PurePosixPath(name), Options(**options)))


def passages(content, name="note.md", **options):
    return [passage for note in read(content, name, **options) for passage in note.passages]


def texts(content, name="note.md", **options):
    return [passage.text for passage in passages(content, name, **options)]


def days(content, name="note.md", **options):
    moments = (passage.written_at for passage in passages(content, name, **options))
    return [moment and moment.date().isoformat() for moment in moments]


def problem(content, name="note.md", **options):
    [unread] = read(content, name, **options)
    assert isinstance(unread, Unread)
    return unread.problem


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
