"""Taking everything out. docs/export.md describes each format."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, transaction
from django.http import FileResponse
from django.utils.translation import gettext as _

from cognition.reports.exports import agents, archive, spreadsheet, vault
from cognition.reports.exports.checksums import remove_outdated, with_checksum
from cognition.reports.exports.spreadsheet import TABLES
from mindbase.refusals import Refusal

__all__ = ["FORMATS", "TABLES", "Selection", "download", "save", "write"]

FORMATS = {
    "json": ("mind.json", "application/json"),
    "csv": ("{table}.csv", "text/csv; charset=utf-8"),
    "markdown": ("mind-vault.zip", "application/zip"),
    "agents": ("AGENTS.md", "text/markdown; charset=utf-8"),
}
"""Each with the name and the media type of its download."""


@dataclass(frozen=True)
class Selection:
    format: str = "json"
    table: str = ""
    project: str = ""
    domain: str = ""
    mode: str = ""

    def __post_init__(self) -> None:
        for option, known in (("format", FORMATS), ("table", [*TABLES, ""])):
            if getattr(self, option) not in known:
                message = _("Choose one of: %(known)s.") % {"known": ", ".join(filter(None, known))}
                raise Refusal(message, field=option)
        # A filter that was ignored would hand over more than was asked for.
        applies_to = {"table": "csv", "project": "agents", "domain": "agents", "mode": "agents"}
        for option, name in applies_to.items():
            if getattr(self, option) and self.format != name:
                message = _("“%(option)s” applies only to the format %(format)s.")
                raise Refusal(message % {"option": option, "format": name}, field=option)


def write(selection: Selection, stream: IO[bytes]) -> None:
    """The vault is written as a zip file."""
    with _one_moment():
        if selection.format == "markdown":
            with ZipFile(stream, "w", ZIP_DEFLATED) as zipped:
                for name, page in _pages():
                    zipped.writestr(name, page)
        else:
            stream.writelines(part.encode() for part in _text(selection))


def _pages() -> Iterator[tuple[str, bytes]]:
    return ((name, with_checksum(name, text.encode())) for name, text in vault.pages())


def _text(selection: Selection) -> Iterator[str]:
    if selection.format == "agents":
        return agents.lines(selection.project, selection.domain, selection.mode)
    if selection.format == "csv":
        return spreadsheet.lines(selection.table or "rules")
    return archive.lines()


def download(selection: Selection) -> FileResponse:
    # The file has no name on the disk, and the response closes it.
    stream = TemporaryFile()  # noqa: SIM115
    try:
        write(selection, stream)
    except BaseException:
        stream.close()
        raise
    stream.seek(0)
    name, media_type = FORMATS[selection.format]
    name = name.format(table=selection.table or "rules")
    return FileResponse(stream, as_attachment=True, filename=name, content_type=media_type)


def save(selection: Selection, path: Path, *, overwrite: bool) -> list[Path]:
    """Nothing that is already there is replaced unless `overwrite` says so.

    Gives the outdated pages of an earlier vault that were not safe to remove.
    """
    try:
        taken = any(path.iterdir()) if path.is_dir() else path.exists()
        if taken and not overwrite:
            message = _("%(path)s is already there. Choose another place, or add --force.")
            raise Refusal(message % {"path": path})
        if selection.format == "markdown" and path.suffix.lower() != ".zip":
            return _save_vault(path)
        with _replacing(path) as stream:
            write(selection, stream)
    except OSError as error:
        message = _("%(path)s cannot be written: %(cause)s.")
        raise Refusal(message % {"path": path, "cause": error.strerror}) from error
    return []


def _save_vault(folder: Path) -> list[Path]:
    written = []
    with _one_moment():
        for name, page in _pages():
            with _replacing(folder / name) as stream:
                stream.write(page)
            written.append(folder / name)
    return remove_outdated(folder, written)


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists() and not path.is_file():
        # Such as /dev/stdout or a pipe, which must be written to and not replaced.
        with path.open("wb") as stream:
            yield stream
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, prefix=".export-", delete=False) as draft:
        try:
            yield draft
        except BaseException:
            Path(draft.name).unlink()
            raise
    Path(draft.name).replace(path)


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every query sees the same mind, even while the worker writes."""
    outermost = not connection.in_atomic_block
    with transaction.atomic():
        if outermost:
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield
