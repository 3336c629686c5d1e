import pytest

from cognition.inference.read_ahead import ReadAhead
from cognition.models import Thought

A, B, C, BAD = (Thought(pk=n, content=text) for n, text in enumerate(["a", "b", "c", "bad"], 1))


class Echo:
    def __init__(self):
        self.calls = []

    def extract(self, excerpts):
        self.calls.append([excerpt.text for excerpt in excerpts])
        if "bad" in self.calls[-1]:
            raise ValueError("cannot read this")
        return [[excerpt.text] for excerpt in excerpts]


def test_each_thought_is_extracted_once_even_when_the_next_batch_is_not_the_expected_one():
    echo = Echo()
    with ReadAhead(echo) as ahead:
        ahead.turn_to([A], following=[B])
        assert ahead.extraction_of(A) == ["a"]
        ahead.turn_to([B, C], following=[])
        assert [ahead.extraction_of(thought) for thought in (B, C)] == [["b"], ["c"]]

    assert echo.calls == [["a"], ["b"], ["c"]]


def test_a_failure_ahead_is_laid_on_the_thought_that_caused_it():
    with ReadAhead(Echo()) as ahead:
        ahead.turn_to([A], following=[BAD, B])
        ahead.turn_to([BAD, B], following=[])

        assert ahead.extraction_of(B) == ["b"]
        with pytest.raises(ValueError, match="cannot read"):
            ahead.extraction_of(BAD)
