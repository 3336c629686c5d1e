"""Zip files, read in memory. Nothing is unpacked to the disk."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from cognition.notes.importers import limits
from cognition.notes.importers.problems import Problem, gettext_noop
from cognition.notes.importers.text import tidy

UTF8_FLAG = 0x800
ENCRYPTED_FLAG = 0x1


@dataclass
class Allowance:
    """What an archive, with those inside it, may still expand to."""

    size: int
    files: int = limits.ARCHIVE_FILES

    @classmethod
    def for_archive(cls, packed: int) -> "Allowance":
        return cls(min(limits.ARCHIVE_BYTES, limits.ARCHIVE_SLACK + packed * limits.ARCHIVE_RATIO))

    def spend(self, members: list[ZipInfo]) -> None:
        self.size -= sum(member.file_size for member in members)
        self.files -= len(members)
        if self.size < 0 or self.files < 0:
            message = gettext_noop(
                "Its notes expand to more than %(size)d MB, %(ratio)d times its size or "
                "%(files)d files. Unpack it and import the folder."
            )
            size, ratio = limits.ARCHIVE_BYTES // limits.MB, limits.ARCHIVE_RATIO
            raise Problem(message, size=size, ratio=ratio, files=limits.ARCHIVE_FILES)


def members(
    archive: ZipFile, wanted: Callable[[PurePosixPath], bool], allowance: Allowance
) -> list[tuple[PurePosixPath, ZipInfo]]:
    """The files worth reading. Their stated sizes are checked before any is expanded."""
    named = ((_path(member), member) for member in archive.infolist() if not member.is_dir())
    found = sorted((pair for pair in named if wanted(pair[0])), key=lambda pair: pair[0])
    allowance.spend([member for _, member in found])
    return found


def names(archive: ZipFile) -> list[PurePosixPath]:
    return [_path(member) for member in archive.infolist() if not member.is_dir()]


def expand(archive: ZipFile, member: ZipInfo) -> bytes:
    with opened(archive, member) as stream:
        return stream.read(member.file_size + 1)


def opened(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    if member.flag_bits & ENCRYPTED_FLAG:
        raise Problem(gettext_noop("It is protected by a password. Unpack it first."))
    # Python expands bzip2 and LZMA without regard to the size that was asked for.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Problem(gettext_noop("It is compressed in an unusual way. Unpack it first."))
    return archive.open(member)


def _path(member: ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & UTF8_FLAG:
        # macOS and Info-ZIP write UTF-8 names without saying so.
        recoded = name.encode("cp437", "replace").decode("utf-8", "replace")
        name = name if "\ufffd" in recoded else recoded
    return PurePosixPath(tidy(name).replace("\\", "/").lstrip("/"))
