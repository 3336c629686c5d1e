"""Episodes of the training lives, asked as the product asks, with their lessons as answers."""

import re
from collections.abc import Iterator

from cognition.domain.ports import Excerpt
from cognition.inference.ollama.prompts import TEXTS, wording_question
from cognition.inference.reader.passages import stretches
from labelled.lives import Entry, Life, read_lives
from training import DATA

CHAT = (
    "<|im_start|>system\n{}<|im_end|>\n<|im_start|>user\n{}<|im_end|>\n"
    "<|im_start|>assistant\n<think>\n\n</think>\n"
)
"""What `semantics.ollama.TEMPLATES` makes of an instruction and a question."""
END = "<|im_end|>"


def examples() -> list[tuple[str, str]]:
    """Each prompt with its answer."""
    lives = read_lives(DATA / "lives")
    return [each for life in lives for entry in life.entries for each in _example(life, entry)]


def _example(life: Life, entry: Entry) -> Iterator[tuple[str, str]]:
    """None where the lesson rests on a rule stated beside it, or on a number not in the quote."""
    marked = entry.marked
    if not entry.teaches or [marks.kind for marks in marked.marks] not in (["good"], ["bad"]):
        return
    [marks], lesson = marked.marks, life.lessons[entry.teaches]
    start, end = marks.extent
    sentences = (s.written for each in stretches(Excerpt(marked.text, ())) for s in each.sentences)
    quoted = [span for span in sentences if span[0] < end and start < span[1]]
    quote = marked.text[quoted[0][0] : quoted[-1][1]]
    texts = TEXTS["wording"][life.language]
    answer = texts["rule"].format(lesson.condition, lesson.action)
    if lesson.condition and all(number in quote for number in re.findall(r"\d+", answer)):
        telling = marks.telling(marked.text)
        question = wording_question(life.language, telling.result, quote, telling.deed)
        yield CHAT.format(texts["tuned"], question), answer + END
