"""Go on training the tagger in `--output`, on passages cut down to a line.

Whole passages alone teach it that a short one holds no episode.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

from cognition.domain.marks import Marks, Span
from labelled.marks import Marked, parse
from mindbase.language.sentences import split_sentences
from semantics.catalogue import TAGGER
from training import recipe
from training.network import Delta
from training.reader.learning import learn, new_network
from training.reader.passages import DATA, Passages

RATE = 3e-4
LINE, PASSAGE = 110, 220
"""In characters: the longest text that counts as a line, and the longest cut."""
LINES_KEPT, PASSAGES_KEPT, RULES_CUT, UNMARKED_CUT = 0.45, 0.2, 0.3, 0.6
REPEATS = 3
SHARE = 0.7


def main() -> None:
    options = recipe.start(__doc__, output=TAGGER.delta, epochs=1)
    passages, network = Passages(options.data), new_network()
    network.load(before := dict(np.load(options.output)))
    files = sorted((DATA / "short").glob("*.txt"))
    written = [parse(line) for file in files for line in file.read_text("utf-8").splitlines()]

    def draw(random: Random) -> tuple[list[Marked], tuple[()]]:
        drawn = [each for passage in passages.draw(random) for each in _drawn(passage, random)]
        return drawn + REPEATS * written, ()

    learn(network, draw, options, RATE)
    np.savez(options.output, allow_pickle=False, **blended(before, network.delta()))


def blended(before: Delta, after: Delta) -> Delta:
    """Part of the way, since going all of it costs on whole passages."""
    return {
        name: (SHARE * after[name].astype("f4") + (1 - SHARE) * tensor.astype("f4")).astype("f2")
        for name, tensor in before.items()
    }


def _drawn(passage: Marked, random: Random) -> Iterator[Marked]:
    is_line = len(passage.body) <= LINE
    if random.random() < (LINES_KEPT if is_line else PASSAGES_KEPT):
        yield passage
    if is_line:
        return
    if not passage.marks and random.random() < UNMARKED_CUT:
        sentences = split_sentences(passage.body)
        first = random.randrange(len(sentences))
        yield Marked(" ".join(sentences[first : first + random.randint(1, 2)])[:PASSAGE])
    for marks in passage.marks:
        if random.random() < RULES_CUT if marks.is_rule else marks.why or not marks.teaches:
            yield from _cut(passage, marks, random)


def _cut(passage: Marked, marks: Marks, random: Random) -> Iterator[Marked]:
    """One rule or episode, with nothing around it."""
    spans = {name: getattr(marks, name) for name in ("then", "when", "why", "subject")}
    places: dict[str, Span] = {name: span for name, span in spans.items() if span}
    start, end = min(places.values())[0], max(places.values())[1]
    if start >= passage.body_start and end - start <= PASSAGE:
        moved = {name: (a - start, b - start) for name, (a, b) in places.items()}
        text = (
            passage.text[start].upper() + passage.text[start + 1 : end] + random.choice(("", "."))
        )
        yield Marked(text, (Marks(marks.kind, **moved),))


if __name__ == "__main__":
    main()
