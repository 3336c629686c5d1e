import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from semantics import DIMENSIONS, SEARCH_DIMENSIONS, judge
from semantics.catalogue import ENCODER, JUDGE, SEARCH_ENCODER
from semantics.encoder import Encoder, get_encoder
from semantics.judge import Judge
from semantics.prepare import download
from semantics.tokens import Tokens
from semantics.vocabulary import LONGEST_PIECE

TEXTS = [
    "Never lend books",
    "Nunca prestes libros a nadie, ni a tu hermano",
    "word and more " * 100,
]
PAIRS = [
    ("If it rains, take an umbrella", "Si llueve, no lleves paraguas"),
    ("A man eats", "A person eats"),
    ("the cat sat on a mat today. " * 22, "a dog sat maybe"),
]


def test_the_encoder_gives_what_transformers_gives_in_fp32():
    first_four = [
        [0.0190, -0.0172, -0.0146, -0.0473],
        [0.0445, -0.0132, -0.0207, -0.0710],
        [0.0840, -0.0122, 0.0695, 0.0297],
    ]
    np.testing.assert_allclose(get_encoder().encode(TEXTS)[:, :4], first_four, atol=0.003)


def test_the_search_encoders_network_gives_what_transformers_gives_in_fp32():
    """With the published weights. The long text reaches past what a local layer sees."""
    first_four = [
        [-0.0270, -0.0044, 0.0036, -0.0009],
        [0.0010, 0.0152, 0.0094, 0.0009],
        [0.0389, -0.0316, 0.0279, 0.0179],
    ]
    published = Encoder(replace(SEARCH_ENCODER, delta=None), SEARCH_DIMENSIONS)
    np.testing.assert_allclose(published.encode(TEXTS)[:, :4], first_four, atol=0.003)


def test_the_judge_gives_what_transformers_gives_in_fp32():
    """The long pair reaches the distances that share buckets."""
    logits = [[-2.304, -2.141, 4.959], [4.457, -1.261, -3.044], [0.236, -0.406, -0.141]]
    np.testing.assert_allclose(Judge().logits(PAIRS), logits, atol=0.25)


def test_a_translation_lies_closer_than_another_rule():
    english, spanish, other = get_encoder().encode(
        ["Never lend books", "Nunca prestar libros", "Never drink coffee"]
    )
    assert english @ spanish > english @ other


@given(st.lists(st.text(max_size=40) | st.sampled_from(["", " ", "\x00", "\ud800"]), max_size=4))
@settings(max_examples=25)
def test_any_text_gets_a_unit_vector_whatever_it_is_encoded_with(texts):
    together = get_encoder().encode(texts)
    assert (together.shape, together.dtype) == ((len(texts), DIMENSIONS), np.float32)
    np.testing.assert_allclose(np.linalg.norm(together, axis=1), 1, atol=1e-5)
    for text, vector in zip(texts, together, strict=True):
        np.testing.assert_allclose(get_encoder().encode([text])[0], vector, atol=1e-6)


def test_a_verdict_does_not_depend_on_its_batch_or_its_thread():
    pairs = [(f"I bought {n} apples", "I bought no fruit") for n in range(2, 8)]
    with ThreadPoolExecutor(3) as threads:
        alone = list(threads.map(lambda pair: Judge().judge([pair])[0], pairs))
    np.testing.assert_allclose(Judge().judge(pairs), alone, atol=1e-6)


def test_a_huge_text_is_read_from_its_start():
    short, huge = get_encoder().encode(["word " * 200, "word " * 2_000_000])
    np.testing.assert_array_equal(short, huge)


def test_a_remembered_pair_costs_no_pass():
    fresh = Judge()
    first = fresh.judge([PAIRS[0], PAIRS[0], PAIRS[1]])
    np.testing.assert_array_equal(fresh.judge([PAIRS[1], PAIRS[0]]), first[[2, 0]])
    assert fresh.passes == 2


def test_the_verdict_used_longest_ago_is_forgotten(monkeypatch):
    monkeypatch.setattr(judge, "REMEMBERED_VERDICTS", 2)
    fresh = Judge()
    for premise in "abacab":
        fresh.judge([(premise, "x")])
    assert fresh.passes == 4


@pytest.mark.parametrize("spec", [ENCODER, SEARCH_ENCODER, JUDGE], ids=lambda spec: spec.name)
def test_the_vocabulary_on_disk_gives_the_published_tokens(spec):
    """Except for marks such as [SEP], which it reads as text."""
    tokens, published = Tokens(spec), Tokenizer.from_file(str(download(spec, "tokenizer.json")))
    published.enable_truncation(spec.max_tokens)
    parts = [*TEXTS, *"añ ¿?→ﬁµ½€😀\u0301ж世\0\n", "<b>", " " * 40, "-" * 40]
    texts = st.text(st.characters(codec="utf-8", exclude_characters="<["), max_size=30)
    texts |= st.lists(st.sampled_from(parts), max_size=6).map("".join)

    @given(st.lists(st.lists(texts, min_size=1, max_size=2), max_size=3))
    def check(inputs):
        theirs = [published.encode(*each) for each in inputs]
        assert tokens.encode(inputs) == [(each.ids, each.offsets) for each in theirs]

    check()
    assert max(map(len, published.get_vocab())) <= LONGEST_PIECE


def test_naming_a_model_or_asking_it_nothing_loads_no_runtime():
    script = (
        "import sys, semantics.prepare, semantics.encoder as e, semantics.judge as j;"
        "import semantics.weights;"
        "e.get_encoder().identity, j.get_judge().identity, semantics.prepare.models_ready();"
        "assert j.get_judge().judge([]).shape == (0, 3); e.get_encoder().encode([]);"
        "assert not {'onnxruntime', 'tokenizers', 'huggingface_hub', 'ml_dtypes'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
