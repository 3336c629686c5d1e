"""What someone types to a chatbot. Orders to it, and what is pasted for it, are no rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, groupby

from cognition.notes.importers.notes import Passage
from cognition.notes.importers.speakers import WORD
from cognition.notes.importers.words import fold, words
from mindbase.language.sentences import split_sentences

CLAUSE_END = re.compile(r"[,;:]\s")


def own_words(turn: Sequence[Passage]) -> Iterator[Passage]:
    """The passages of one turn, with those marked as quoted that are not the owner's thoughts."""
    last = turn[-1].text if turn else ""
    is_pasted = len(turn) > 1 and not last.endswith(":") and _is_about_a_text(last)
    for passage in turn:
        voices = []
        for sentence in split_sentences(passage.text):
            is_pasted = is_pasted or _is_about_a_text(sentence) or _introduces_a_text(sentence)
            voices.append((passage.quoted or is_pasted or _is_order(sentence), sentence))
        runs = [(quoted, [s for _, s in run]) for quoted, run in groupby(voices, lambda v: v[0])]
        for quoted, sentences in runs:
            text = " ".join(sentences) if len(runs) > 1 else passage.text
            yield replace(passage, text=text, quoted=quoted)


def _folded(text: str) -> list[str]:
    return [fold(word) for word in WORD.findall(re.sub(r"['’]t\b", "t", text))]


def _verbs(sentence: str) -> Iterator[str]:
    """The word that each clause starts with, after "please", "never" and their like."""
    for clause in CLAUSE_END.split(sentence):
        yield next(dropwhile(words("prompts", "openers").__contains__, _folded(clause)), "")


def _is_about_a_text(sentence: str) -> bool:
    return not set(_verbs(sentence)).isdisjoint(words("prompts", "handling"))


def _introduces_a_text(sentence: str) -> bool:
    """As in "My landlord sent me this:" or "What do you make of the following email?"."""
    before, colon, _ = sentence.partition(":")
    said = set(_folded(before))
    names_a_text = not said.isdisjoint(words("prompts", "texts"))
    points = not said.isdisjoint(words("prompts", "pointing"))
    if colon:
        return names_a_text or not said.isdisjoint(words("speech", "reporting"))
    asks_for_a_view = sentence.endswith("?") and not said.isdisjoint(words("prompts", "judging"))
    return (names_a_text or asks_for_a_view) and points


def _is_order(sentence: str) -> bool:
    starts = {said[0] for said in map(_folded, CLAUSE_END.split(sentence)) if len(said) > 1}
    is_command = not starts.isdisjoint(words("prompts", "commanding"))
    return is_command or not set(_verbs(sentence)).isdisjoint(words("prompts", "orders"))
