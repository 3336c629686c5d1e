"""Uploaded files. They wait in a private folder of MIND_HOME between preview and import."""

import json
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path, PurePath
from typing import Any
from uuid import UUID, uuid4

from django.core.files.uploadedfile import UploadedFile
from django.utils import translation
from django.utils.translation import gettext as _

from cognition.notes.ingest import ingest
from cognition.notes.ingest.remembered import checked_options
from cognition.notes.ingest.report import Remark, Report, Sample
from cognition.notes.staging import CONFIRMED, RESULT, uploads_folder
from mindbase.actors import Actor
from mindbase.refusals import Missing

LONGEST_NAME = 60


@dataclass(frozen=True)
class Upload:
    token: UUID

    @property
    def folder(self) -> Path:
        return uploads_folder() / str(self.token)

    @property
    def confirmed(self) -> bool:
        return (self.folder / CONFIRMED).exists()

    @property
    def options(self) -> dict[str, Any]:
        return dict((self.load("request") or {}).get("options", {}))

    def report(self) -> Report | None:
        """The preview or, once confirmed, the result. None while the worker is on it."""
        values = self.load(RESULT if self.confirmed else "preview")
        if values is None:
            return None
        for name in ("failures", "warnings", "skipped"):
            values[name] = [Remark(**remark) for remark in values[name]]
        values["samples"] = [Sample(**sample) for sample in values["samples"]]
        return Report(**values)

    def load(self, name: str) -> dict[str, Any] | None:
        try:
            values: dict[str, Any] = json.loads((self.folder / name).read_bytes())
        except FileNotFoundError:
            return None
        return values

    def store(self, name: str, values: dict[str, Any]) -> None:
        draft = self.folder / f"{name}.part"
        draft.write_text(json.dumps(values))
        draft.replace(self.folder / name)

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def upload_of(token: UUID) -> Upload:
    upload = Upload(token)
    if not upload.folder.is_dir():
        raise Missing(_("That upload has expired and was deleted. Upload the files again."))
    return upload


def receive(*, files: Sequence["UploadedFile[Any]"], **options: Any) -> Upload:
    """`options` are those of `ingest`. They are checked before anything is stored."""
    checked_options(**options)
    upload = Upload(uuid4())
    upload.folder.mkdir(mode=0o700, parents=True)
    try:
        for number, file in enumerate(files):
            _keep(file, upload.folder / "files" / f"{number:05}")
        set_options(upload, **options)
    except OSError:
        upload.discard()
        raise
    return upload


def _keep(file: "UploadedFile[Any]", folder: Path) -> None:
    name = PurePath(file.name or "upload")
    folder.mkdir(parents=True)
    with (folder / f"{name.stem[:LONGEST_NAME]}{name.suffix[:10]}").open("wb") as stored:
        shutil.copyfileobj(file, stored)


def set_options(upload: Upload, **options: Any) -> None:
    language = translation.get_language()
    upload.store("request", {"options": checked_options(**options), "language": language})
    (upload.folder / "preview").unlink(missing_ok=True)


def confirm(upload: Upload) -> None:
    upload.store(CONFIRMED, {})
    (upload.folder / "preview").unlink(missing_ok=True)


def process(*, actor: Actor, upload: Upload, dry_run: bool) -> None:
    """Preview or import, in the language of the one who uploaded. An import deletes the files.

    One that stops keeps them, since the worker tries again after an outage.
    """
    request = upload.load("request")
    paths = sorted(upload.folder.glob("files/*/*"))
    if request is None or not paths:
        return
    with translation.override(request["language"]):
        try:
            report = ingest(
                actor=actor, paths=paths, dry_run=dry_run, uploaded=True, **request["options"]
            )
        except Exception as error:
            failure = Remark(_("The import stopped"), str(error) or type(error).__name__)
            with suppress(OSError):
                _show(upload, Report(dry_run=dry_run, failures=[failure]))
            raise
    _show(upload, report)
    if not dry_run:
        shutil.rmtree(upload.folder / "files", ignore_errors=True)


def _show(upload: Upload, report: Report) -> None:
    if not upload.folder.is_dir() or (report.dry_run and upload.confirmed):
        return
    if not report.dry_run:
        report.samples = []
    upload.store("preview" if report.dry_run else RESULT, asdict(report))
