"""Train the reader's tagger on whole passages. `training.reader.short` goes on from here."""

from collections.abc import Iterator
from random import Random

from labelled.marks import Marked
from semantics.catalogue import TAGGER
from training import recipe
from training.reader.learning import learn, new_network
from training.reader.passages import Passages

EPOCHS = 3
RATE = 8e-4


def main() -> None:
    options = recipe.start(__doc__, output=TAGGER.delta, epochs=EPOCHS)
    passages = Passages(options.data)

    def draw(random: Random) -> tuple[list[Marked], Iterator[tuple[str, str]]]:
        drawn = list(passages.draw(random))
        return drawn, passages.endings(drawn, random)

    learn(new_network(), draw, options, RATE)


if __name__ == "__main__":
    main()
