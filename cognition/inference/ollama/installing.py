"""Bringing a private Ollama and a model for it, when the owner asks."""

from pathlib import Path

from django.conf import settings
from django.utils.text import slugify
from django.utils.translation import gettext as _

from cognition.inference.language_model import choose_model
from cognition.inference.ollama.private import NAMESPACE, PrivateModel
from cognition.models import Run
from cognition.rules.runs import Progress, Watcher, running
from mindbase.actors import Actor
from mindbase.locks import Lock, holding
from mindbase.refusals import Refusal, require_owner
from semantics import gguf

MEGABYTE = 10**6


def download_size(*, with_model: bool = True) -> int:
    """The most bytes that installing fetches."""
    model = gguf.DEFAULT_MODEL.size if with_model else 0
    return int(settings.PRIVATE_OLLAMA.megabytes_to_fetch()) * MEGABYTE + model


def install(*, actor: Actor, file: Path | None = None, watcher: Watcher | None = None) -> None:
    """Turn the language model on with this file, or else with the default. Safe to repeat."""
    require_owner(actor)
    if file and not gguf.is_gguf(file):
        raise Refusal(_("%(file)s is not a GGUF model file.") % {"file": file}, field="file")
    stem = Path(file or gguf.DEFAULT_MODEL.filename).stem
    model = PrivateModel(NAMESPACE + (slugify(stem)[:60].strip("-_") or "model"))
    with holding(Lock.INSTALL), running(Run.Kind.INSTALL, actor, watcher=watcher) as progress:
        progress.expect(1 if file else gguf.DEFAULT_MODEL.size // MEGABYTE + 1)
        settings.PRIVATE_OLLAMA.install()
        if file:
            model.create_from(file)
        elif not model.listing:
            downloaded = _download(progress)
            model.create_from(downloaded)
            downloaded.unlink()
        PrivateModel(model.name).check()
        choose_model(actor=actor, model=model.name)
        progress.advance(progress.run.total - progress.run.done)


def _download(progress: Progress) -> Path:
    def advance(fetched: int) -> None:
        progress.advance(fetched // MEGABYTE - progress.run.done)

    return gguf.DEFAULT_MODEL.download(settings.PRIVATE_OLLAMA.folder, advance)
