"""Train the reader's tagger."""

from semantics.catalogue import TAGGER
from training import recipe
from training.reader.learning import learn
from training.reader.passages import Passages

EPOCHS = 3


def main() -> None:
    options = recipe.start(__doc__, output=TAGGER.delta, epochs=EPOCHS)
    learn(Passages(options.data), options)


if __name__ == "__main__":
    main()
