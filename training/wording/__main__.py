"""Train the adapter with which the default language model words lessons."""

from functools import partial

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from semantics.gguf import WORDING_ADAPTER
from training import recipe
from training.wording.examples import examples
from training.wording.network import REPOSITORY, REVISION, Tokens, Writer

BATCH_TOKENS = 440
RATE = 8e-4


def main() -> None:
    options = recipe.start(__doc__, output=WORDING_ADAPTER.file, epochs=1)
    file = hf_hub_download(REPOSITORY, "tokenizer.json", revision=REVISION)
    encode = partial(Tokenizer.from_file(file).encode, add_special_tokens=False)
    pairs = [(encode(prompt).ids, encode(answer).ids) for prompt, answer in examples()]
    network = Writer()
    recipe.train(
        network,
        lambda random: recipe.by_length(pairs, _length, BATCH_TOKENS, random),
        network.loss,
        options,
        rate=RATE,
    )


def _length(tokens: Tokens) -> int:
    return sum(map(len, tokens))


if __name__ == "__main__":
    main()
