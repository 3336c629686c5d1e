"""The rough diaries and the real authors that nothing is trained on."""

import json

from benchmarks.quality import Options
from benchmarks.quality.cases import BUNDLED
from labelled.lives import Life, read_lives
from labelled.posts import Author, read_authors


def lives(options: Options) -> list[Life]:
    return read_lives(BUNDLED / "lives" / options.part)


def authors(options: Options) -> list[Author]:
    """Nobody, without the public data."""
    return read_authors(BUNDLED / "posts" / options.part, options.data) if options.data else []


def second_opinion(options: Options) -> list[bool]:
    """For each passage of the authors, whether a second model, labelling blind, saw a lesson."""
    seen = json.loads((BUNDLED / "posts" / "second-opinion.json").read_bytes())
    return [at in seen[each.name] for each in authors(options) for at in range(len(each.passages))]
