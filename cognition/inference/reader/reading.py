"""Excerpts to sentences, sentences to tags, tags to rules. Importing this loads ONNX Runtime."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from cognition.domain.ports import Excerpt
from cognition.domain.rules import Candidate
from cognition.inference.reader.labels import Kind, Tagged
from cognition.inference.reader.sentences import Sentence, read_sentences
from cognition.inference.reader.tagger import tag
from cognition.inference.reader.wording import read_rules

# The chance that a sentence must reach. With no condition and no "always" or "never", a rule is
# easily confused with a task, a step or a title.
MARKED_BAR = 0.5
BARE_BAR = 0.85
# The bar rises with the length of the paragraph: in running prose few sentences are rules, and
# many of those lean on their neighbours.
PROSE_BAR = 0.95
JOTTING_CHARACTERS = 100
# So do the items of a section, whose subject is often in its heading alone.
MARKED_IN_SECTION_BAR = 0.8
BARE_IN_SECTION_BAR = PROSE_BAR
LEAD_IN_WORDS = 3
DOUBT_BAR = 0.8


def read_excerpts(excerpts: Sequence[Excerpt]) -> list[list[Candidate]]:
    sentences = [list(read_sentences(excerpt)) for excerpt in excerpts]
    tagged = tag([sentence.in_full for each in sentences for sentence in each])
    return [_each_once(_own_rules(each, tagged)) for each in sentences]


def _own_rules(sentences: Sequence[Sentence], tags: Mapping[str, Tagged]) -> Iterator[Candidate]:
    for sentence, following in zip_longest(sentences, sentences[1:]):
        if following and _disowns(tags[following.in_full]):
            continue
        tagged = tags[sentence.in_full]
        rules = read_rules(tagged, sentence.quote, after=len(sentence.lead_in))
        for rule in rules:
            bar = _bar(rule, sentence)
            if _is_part_of_a_list(rule, sentence):
                continue
            if tagged.chance >= bar and (len(rules) == 1 or _stands_alone(rule, bar)):
                yield rule


def _is_part_of_a_list(rule: Candidate, sentence: Sentence) -> bool:
    """An action that announces a list, or ends in one of its items, is incomplete.

    A lead-in as short as "Never:" or "I always:" is another matter: each item completes it.
    """
    starts_above = rule.wording.action not in sentence.in_full[len(sentence.lead_in) :]
    return sentence.text.endswith(":") or (
        starts_above and len(sentence.lead_in.split()) > LEAD_IN_WORDS
    )


def _stands_alone(rule: Candidate, bar: float) -> bool:
    """A bare action beside another rule is often a scrap of its sentence, so it is read again."""
    if rule.wording.condition:
        return True
    [alone] = tag([rule.wording.action]).values()
    return alone.kind >= Kind.RULE and alone.chance >= bar


def _disowns(sentence: Tagged) -> bool:
    return sentence.kind == Kind.DOUBT and sentence.chance >= DOUBT_BAR


def _bar(rule: Candidate, sentence: Sentence) -> float:
    if rule.wording.condition or rule.firmness == 1:
        bar = MARKED_IN_SECTION_BAR if sentence.in_section else MARKED_BAR
    else:
        bar = BARE_IN_SECTION_BAR if sentence.in_section else BARE_BAR
    brevity = min(1.0, JOTTING_CHARACTERS / sentence.paragraph_length) ** 2
    return brevity * bar + (1 - brevity) * PROSE_BAR


def _each_once(rules: Iterator[Candidate]) -> list[Candidate]:
    firsts: dict[str, Candidate] = {}
    for rule in rules:
        firsts.setdefault(rule.wording.fingerprint, rule)
    return list(firsts.values())
