"""The default language model's file, and a download that goes on where it broke off."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from semantics.errors import ModelUnavailable, gettext_noop

MAGIC = b"GGUF"
PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Published:
    repository: str
    revision: str
    filename: str
    size: int
    sha256: str

    def download(self, folder: Path, watcher: Callable[[int], None]) -> Path:
        """`watcher` is told how many bytes there are so far. The hub's client cannot resume."""
        import httpx

        file = folder / self.filename
        file.touch()
        try:
            if file.stat().st_size < self.size:
                self._fetch_rest(file, watcher)
        except httpx.HTTPError as error:
            message = gettext_noop(
                "The model could not be downloaded (%(cause)s); install again to go on from "
                "where it stopped."
            )
            cause = str(error).partition("\n")[0].partition(" for url")[0] or type(error).__name__
            raise ModelUnavailable(message, cause=cause) from error
        with file.open("rb") as fetched:
            if hashlib.file_digest(fetched, "sha256").hexdigest() == self.sha256:
                return file
        file.unlink()
        raise ModelUnavailable(gettext_noop("The download was damaged; install again."))

    def _fetch_rest(self, file: Path, watcher: Callable[[int], None]) -> None:
        import httpx
        from huggingface_hub import hf_hub_url

        with httpx.stream(
            "GET",
            hf_hub_url(self.repository, self.filename, revision=self.revision),
            headers={"Range": f"bytes={file.stat().st_size}-", "Accept-Encoding": "identity"},
            follow_redirects=True,
            timeout=PATIENCE_SECONDS,
        ) as response:
            response.raise_for_status()
            resumed = response.status_code == HTTPStatus.PARTIAL_CONTENT
            with file.open("ab" if resumed else "wb") as growing:
                for chunk in response.iter_bytes():
                    growing.write(chunk)
                    watcher(growing.tell())


DEFAULT_MODEL = Published(
    repository="ggml-org/SmolLM3-3B-GGUF",
    revision="4965cb60b150737b68a0408c36aeefb65078f894",
    filename="SmolLM3-Q4_K_M.gguf",
    size=1_915_305_312,
    sha256="8334b850b7bd46238c16b0c550df2138f0889bf433809008cc17a8b05761863e",
)


def is_gguf(file: Path) -> bool:
    try:
        with file.open("rb") as opened:
            return opened.read(len(MAGIC)) == MAGIC
    except OSError:
        return False
