"""Reading a file of any format: its notes, and a problem for each part that gave none."""

import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from io import BytesIO
from pathlib import Path, PurePath, PurePosixPath
from zipfile import BadZipFile, ZipFile

from cognition.notes.importers import archives, folders, limits, obsidian, privacy
from cognition.notes.importers.notes import Document, Importer, Note, Options, Passage
from cognition.notes.importers.problems import NotNotes, Problem, gettext_noop
from cognition.notes.importers.text import decode
from cognition.notes.importers.words import is_one_of

# Each module has a `read` that is an Importer. It is loaded when a file needs it.
IMPORTERS = {
    ".md": ("markdown", limits.NOTE_BYTES),
    ".markdown": ("markdown", limits.NOTE_BYTES),
    ".mdx": ("markdown", limits.NOTE_BYTES),
    ".rmd": ("markdown", limits.NOTE_BYTES),
    ".qmd": ("markdown", limits.NOTE_BYTES),
    ".txt": ("plain", limits.NOTE_BYTES),
    ".text": ("plain", limits.NOTE_BYTES),
    ".org": ("org", limits.NOTE_BYTES),
    ".journal": ("jrnl", limits.NOTE_BYTES),
    ".jrnl": ("jrnl", limits.NOTE_BYTES),
    ".csv": ("table", limits.EXPORT_BYTES),
    ".tsv": ("table", limits.EXPORT_BYTES),
    ".json": ("json_files", limits.EXPORT_BYTES),
    ".jsonl": ("json_files", limits.EXPORT_BYTES),
    ".ndjson": ("json_files", limits.EXPORT_BYTES),
}
TEXTS = ("markdown", "plain", "org", "jrnl")
ARCHIVE = ".zip"
SUFFIXES = (*IMPORTERS, ARCHIVE)
# What export archives hold beside the notes.
APP_FILES = ("Labels.txt", "message_feedback.json", "model_comparisons.json", "sora.json")
DAMAGE = (BadZipFile, EOFError, NotImplementedError, zlib.error)


@dataclass(frozen=True)
class Vault:
    """One that is inside an archive."""

    excludes: Callable[[PurePath], bool]
    templates: list[str]
    daily_format: str

    def leaves_out(self, name: PurePath) -> bool:
        return self.excludes(name) or any(map(name.is_relative_to, self.templates))


Vaults = dict[PurePosixPath, Vault]


@dataclass(frozen=True)
class Unread:
    problem: Problem
    member: str = ""


def is_readable(path: PurePath) -> bool:
    return path.suffix.lower() in SUFFIXES


def is_another_kind_of_document(path: PurePath) -> bool:
    """One that may hold notes, unlike a picture or a program, but cannot be read."""
    return is_one_of(path.suffix, "files", "documents")


def is_wanted(path: PurePath, options: Options) -> bool:
    """Whether to read a file that was found in a folder or an archive, by its path there."""
    is_note = is_readable(path) and path.name not in APP_FILES
    return is_note and not folders.is_left_out(path, options.exclude)


def read_file(file: Path, name: PurePosixPath, options: Options) -> Iterator[Note | Unread]:
    """`name` is its path from the folder that is being imported."""
    try:
        if name.suffix.lower() == ARCHIVE:
            allowance = archives.Allowance.for_archive(file.stat().st_size)
            yield from _read_archive(file, PurePosixPath(), options, allowance, depth=1)
        else:
            limits.check_size(file.stat().st_size, _size_limit(name))
            with file.open("rb") as stream:
                yield from _read(Document(name, decode(stream), options, _daily_format(file)))
    except Problem as problem:
        yield Unread(problem)
    except OSError as error:
        yield Unread(cannot_open(error))


def _daily_format(file: Path) -> str:
    vault = next((top for top in file.parents if os.path.isdir(top / obsidian.FOLDER)), None)  # noqa: PTH112
    return obsidian.daily_format(obsidian.on_disk(vault)) if vault else ""


def cannot_open(error: OSError) -> Problem:
    return Problem(gettext_noop("It cannot be opened: %(detail)s."), detail=error.strerror or error)


def _size_limit(name: PurePosixPath) -> int:
    if not is_readable(name):
        raise _unknown_kind()
    return IMPORTERS.get(name.suffix.lower(), (ARCHIVE, limits.EXPORT_BYTES))[1]


def _read(document: Document) -> list[Note]:
    """A private text stays out whole, even one that cannot be parsed."""
    module = IMPORTERS[document.path.suffix.lower()][0]
    mark = privacy.mark_in_text(document.text) if module in TEXTS else ""
    if not mark:
        return _parse(document, module)
    try:
        notes = _parse(document, module)
    except Problem:
        notes = [Note("text", tuple(map(Passage, document.text.split("\n\n"))))]
    marked = [note for note in notes if note.private]
    if marked and all(note.written_at for note in marked):
        # A journal whose mark belongs to one of its entries.
        return notes
    return [privacy.kept_out(note, mark) for note in notes]


def _parse(document: Document, module: str) -> list[Note]:
    """All of a file's notes or none, so that a fault half-way leaves no half import."""
    importer: Importer = import_module(f"{__package__}.{module}").read
    try:
        return list(_within_limits(importer(document)))
    except RecursionError:
        raise Problem(gettext_noop("It is nested too deeply to be read.")) from None
    except (Problem, OSError, *DAMAGE):
        raise
    except Exception as error:
        # The parsers' own errors share no base class, and one file must not stop the rest.
        raise Problem(gettext_noop("It could not be parsed (%(detail)s)."), detail=error) from error


def _within_limits(notes: Iterable[Note]) -> Iterator[Note]:
    passages = characters = 0
    for entries, note in enumerate(notes, start=1):
        passages += len(note.passages)
        characters += sum(len(passage.text) for passage in note.passages)
        limits.check_count(entries, limits.FILE_ENTRIES)
        limits.check_count(passages, limits.FILE_PASSAGES)
        limits.check_characters(characters, limits.KEPT_CHARACTERS)
        yield note


def _read_archive(
    file: Path | BytesIO,
    within: PurePosixPath,
    options: Options,
    allowance: archives.Allowance,
    depth: int,
) -> Iterator[Note | Unread]:
    if depth > limits.ARCHIVE_DEPTH:
        message = gettext_noop("Zip files are read %(limit)d levels deep. Unpack this one.")
        raise Problem(message, limit=limits.ARCHIVE_DEPTH)
    try:
        archive = ZipFile(file)
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise _damaged(error) from None
    with archive:
        vaults = _vaults(archive, allowance)
        found = archives.members(archive, partial(_is_wanted_member, options, vaults), allowance)
        wrapped = len({name.parts[0] for name, _ in found}) == 1
        yield from _documents_left(archive, within, options)
        for name, member in found:
            path, drawers = within / name, name.parts[1 if wrapped else 0 : -1]
            try:
                limits.check_size(member.file_size, _size_limit(name))
                if name.suffix.lower() == ARCHIVE:
                    inner = BytesIO(archives.expand(archive, member))
                    yield from _read_archive(inner, path, options, allowance, depth + 1)
                else:
                    daily = next((vaults[t].daily_format for t in name.parents if t in vaults), "")
                    with archives.opened(archive, member) as stream:
                        notes = _read(Document(name, decode(stream), options, daily))
                    for note in notes:
                        yield replace(note, member=str(path), folders=drawers)
            except DAMAGE as error:
                yield Unread(_damaged(error), str(path))
            except Problem as problem:
                yield Unread(problem, str(path))


def _documents_left(archive: ZipFile, within: PurePosixPath, options: Options) -> Iterator[Unread]:
    """Google Keep exports each note as a page too, beside the JSON that is read."""
    names = set(archives.names(archive))
    twins = {name.with_suffix("") for name in names if name.suffix == ".json"}
    for name in sorted(filter(is_another_kind_of_document, names)):
        if name.with_suffix("") not in twins and not folders.is_left_out(name, options.exclude):
            yield Unread(_unknown_kind(), str(within / name))


def _unknown_kind() -> NotNotes:
    message = gettext_noop("Files of this kind are not read. These are: %(kinds)s.")
    return NotNotes(message, kinds=" ".join(SUFFIXES))


def _vaults(archive: ZipFile, allowance: archives.Allowance) -> Vaults:
    settings = dict(archives.members(archive, _is_vault_setting, allowance))

    def read(top: PurePosixPath, name: str) -> bytes:
        return archives.expand(archive, settings[top / name]) if top / name in settings else b""

    tops = {PurePosixPath(*name.parts[: name.parts.index(obsidian.FOLDER)]) for name in settings}
    try:
        return {
            top: Vault(
                obsidian.exclusions(read(top, obsidian.SETTINGS)),
                obsidian.templates(partial(read, top)),
                obsidian.daily_format(partial(read, top)),
            )
            for top in tops
        }
    except DAMAGE as error:
        raise _damaged(error) from None


def _is_vault_setting(name: PurePosixPath) -> bool:
    return obsidian.FOLDER in name.parts and name.suffix == ".json"


def _is_wanted_member(options: Options, vaults: Vaults, name: PurePosixPath) -> bool:
    """A pattern may be written from inside the folder that was zipped."""
    if any(vaults[top].leaves_out(name.relative_to(top)) for top in name.parents if top in vaults):
        return False
    inside = PurePosixPath(*name.parts[1:])
    return is_wanted(name, options) and not folders.is_excluded(inside, options.exclude)


def _damaged(error: Exception) -> Problem:
    return Problem(gettext_noop("The zip file is damaged or cut short (%(detail)s)."), detail=error)
