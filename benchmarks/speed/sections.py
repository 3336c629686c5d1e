"""The order of the work. Sections share the large mind, since it is slow to fill."""

from argparse import Namespace
from collections.abc import Iterator

from django.conf import settings

from benchmarks.quality.tables import Table
from benchmarks.speed import lab, lookups, models, storing, vault, wide
from benchmarks.speed.earlier import Earlier
from benchmarks.speed.minds import mind
from benchmarks.speed.race import Peers
from benchmarks.speed.report import COLUMNS, targets
from benchmarks.speed.seeding import Size
from semantics.catalogue import MODELS
from semantics.prepare import prepare_models


def tables(options: Namespace) -> Iterator[Table]:
    prepare_models()
    peers = Peers(options.peers_python)
    earlier = options.earlier and Earlier(options.earlier.resolve())
    if "models" in options.sections:
        with mind() as folder:
            rows = list(models.measure(peers, folder, options.pairs))
        size = sum(file.stat().st_size for file in {f for spec in MODELS for f in spec.files})
        yield Table("Models", COLUMNS, rows, f"Prepared, all take {size / 1e9:.2f} GB on disk.")
    if "store" in options.sections:
        with mind() as folder:
            yield targets("Storing", storing.measure(peers, folder, options.notes, options.one_in))
    if "vault" in options.sections:
        notes = (options.vault or settings.EXAMPLES_DIR).resolve()
        yield targets("Inference", vault.measure(notes, options.infers, earlier))
    if {"wide", "lookups", "lab"} & {*options.sections}:
        yield from _in_full_minds(options, peers, earlier)


def _in_full_minds(options: Namespace, peers: Peers, earlier: Earlier | None) -> Iterator[Table]:
    small, large, measured = Size(options.rules // 10), Size(options.rules), {}
    if "wide" in options.sections:
        with mind(small) as folder:
            measured[small] = wide.measure(folder)
    with mind(large) as folder:
        if "lookups" in options.sections:
            yield targets("Looking up", lookups.measure(peers, folder, earlier))
        if "wide" in options.sections:
            measured[large] = wide.measure(folder)
            yield from wide.tables(measured, everything=options.every_call)
        if "lab" in options.sections:
            yield lab.measure(folder, options.notes)
