"""Who is speaking, in a transcript, a saved chat or a pasted message."""

import re
from enum import Enum, auto
from itertools import pairwise

from cognition.notes.importers.days import CHAT_STAMP, TIME
from cognition.notes.importers.words import fold, is_one_of, words
from mindbase.language.sentences import split_sentences
from taxonomy.judgement.dictionary import is_word

STAMP = rf"[\[(]?(?:{TIME})[\])]?"
LABEL = re.compile(
    rf"(?:{STAMP}\s+(?:- )?)?\[?(?P<name>[^\W\d_][\w.'’-]{{0,20}}(?: [\w.'’-]{{1,20}}){{0,2}}?)"
    rf"\]?(?P<reported> (?:said|dijo))?(?: {STAMP}| \([\w ]{{1,20}}\))?:(?:\s+(?P<said>.*)|$)",
    re.DOTALL,
)
LOGGED = re.compile(
    rf"(?:{STAMP} )?<(\w{{2,20}})> |{STAMP} (?:- )?([A-Z][\w .'’-]{{1,30}}):"
    rf"|([A-Z][\w .'’-]{{1,30}}?)(\s+){STAMP}(?:\s|$)"
)
"""How chat and transcription apps head a turn."""
MARKUP = re.compile(r"[*_]|\[\[|\]\]|^[\s+-]+")
MAIL_HEADER = re.compile(r"-+ ?(?:Forwarded|Original|Mensaje) \w+ ?-|(?:From|De): [^@\n]{0,80}@")
SENTENCE = re.compile(r"[A-ZÁÉÍÓÚ¿¡].* .*[.!?]\s*$")
LONGEST_NAME = 20
WORD = re.compile(r"[^\W\d_]+")


class Speaker(Enum):
    OWNER = auto()
    PERSON = auto()
    MACHINE = auto()


class Speakers:
    """Hears the paragraphs of one text in order.

    "Nuria: …" has the form of "Lesson: …", so a label names a speaker only on some ground: it
    answers the owner, takes turns with another name, or is a first name followed by "I".
    """

    def __init__(self, text: str) -> None:
        lines = [MARKUP.sub("", _as_label(line)) for line in text.split("\n")]
        self._labelled, self._logged = _cast(lines), _logged(lines)
        self._last: Speaker | None = None
        self._announced = False
        self.has_machine = Speaker.MACHINE in self._labelled.values()

    def of(self, line: str) -> Speaker | None:
        """Whose turn the line starts."""
        if CHAT_STAMP.match(line):
            return Speaker.PERSON
        if self._logged and (turn := LOGGED.match(line)) and _name_in(turn) in self._logged:
            return Speaker.OWNER if is_one_of(_name_in(turn), "speakers", "me") else Speaker.PERSON
        label = LABEL.match(_as_label(line))
        return self._labelled.get(fold(label["name"])) if label else None

    def hear_heading(self, heading: str) -> None:
        self._announced = False
        self.hear_rule()
        if speaker := self.of(heading.rstrip(":") + ":"):
            self._turn_to(speaker)
            self._announced = speaker is Speaker.PERSON

    def hear_rule(self) -> None:
        """A pasted mail ends here. A machine's answer has rules and headings of its own."""
        if self._last is Speaker.PERSON:
            self._last = None

    def end_conversation(self) -> None:
        self._last = None

    def hear(self, text: str) -> Speaker | None:
        """None outside any turn. A machine answers at length; a person, in one paragraph."""
        if MAIL_HEADER.match(text):
            self._last = Speaker.PERSON
        announced, speaker = self._announced, self.of(text)
        self._announced = speaker is not Speaker.OWNER and announces(text, bool(speaker))
        if speaker:
            self._turn_to(speaker)
        return speaker or (Speaker.PERSON if announced else self._last)

    def _turn_to(self, speaker: Speaker) -> None:
        in_a_chat = self.has_machine and Speaker.OWNER in self._labelled.values()
        self._last = speaker if in_a_chat and speaker is not Speaker.PERSON else None


def _as_label(line: str) -> str:
    """A copied chat may give "You" and "ChatGPT" lines of their own, with no colon."""
    is_short = len(line) < LONGEST_NAME and line.lstrip("*_")[:1].isupper()
    is_party = is_short and any(is_one_of(line, "speakers", who) for who in ("owner", "machine"))
    return f"{line.strip('*_: ')}:" if is_party else line


def announces(text: str, is_turn: bool = False) -> bool:
    """Whether the next block is another's words: after "Nuria:" alone, or "Nuria wrote:"."""
    if not text.endswith(":"):
        return False
    clause = split_sentences(text[-200:])[-1]
    said = [fold(word) for word in WORD.findall(clause)]
    while said and said[-1] in words("speech", "objects"):
        said.pop()
    by_another = len(said) > 1 and not set(said[-5:]) & set(words("speech", "subjects"))
    return is_turn or (by_another and said[-1] in words("speech", "reporting"))


def _name_in(turn: re.Match[str]) -> str:
    return fold(turn[1] or turn[2] or turn[3])


def _logged(lines: list[str]) -> set[str]:
    """It takes two. One space before a time is an agenda's, and "10:30 Gym:" a diary's."""
    turns = [turn for line in lines if (turn := LOGGED.match(line)) and turn[4] != " "]
    names = {_name_in(turn): turn[2] or turn[3] for turn in turns}
    me = {name for name in names if name in words("speakers", "me")}
    people = {
        n for n, name in names.items() if not name or _is_a_person(name) or _may_be_a_name(name)
    }
    return people | me if len(people | me) > 1 else set()


def _cast(lines: list[str]) -> dict[str, Speaker]:
    """The labels of this text that name a speaker."""
    labels = [label for line in lines if (label := LABEL.match(line.lstrip("# ")))]
    labels = [label for label in labels if not is_one_of(label["name"], "speakers", "topics")]
    headings = [fold(line) for line in lines if line.startswith("#")]
    names = {fold(label["name"]): label["name"] for label in labels}
    owners = {n for n in (*names, *headings) if n in words("speakers", "owner")}
    machines = _machines({*names, *headings}, lines)
    people = {name for name, written in names.items() if _is_a_person(written)} - machines
    if machines and (owners or people):
        cast = dict.fromkeys(people, Speaker.PERSON) | dict.fromkeys(machines, Speaker.MACHINE)
        return cast | dict.fromkeys(owners, Speaker.OWNER)
    owners &= names.keys() & set(words("speakers", "me"))
    turns = [fold(label["name"]) for label in labels]
    answering = {name for pair in pairwise(turns) if owners & set(pair) for name in pair} - owners
    if answering:
        cast = dict.fromkeys(answering | people, Speaker.PERSON)
        return cast | dict.fromkeys(owners, Speaker.OWNER)
    personal = {fold(label["name"]) for label in labels if _is_speech(label)}
    alternate = any(a == c != b for a, b, c in zip(turns, turns[1:], turns[2:], strict=False))
    named = set(people)
    fluent = {fold(label["name"]) for label in labels if SENTENCE.match(label["said"] or "")}
    takes_turns = alternate and len(fluent) > 1
    if takes_turns or (personal and len(names) > 1 and (alternate or people)):
        named |= {name for name, written in names.items() if _may_be_a_name(written)}
    is_a_talk = len(named) > 1 and (
        personal & named or takes_turns or len(people if alternate else people & fluent) > 1
    )
    reported = {fold(s["name"]) for s in labels if s["reported"] and _may_be_a_name(s["name"])}
    named |= reported
    alone = reported | (personal & people) | ((personal | fluent) & machines)
    return dict.fromkeys(named if is_a_talk else alone, Speaker.PERSON)


def _is_speech(label: re.Match[str]) -> bool:
    text = label["said"] or ""
    is_personal = any(is_one_of(word, "speech", "first person") for word in WORD.findall(text))
    return is_personal or bool(label["reported"] and text) or text.startswith(("“", "«", '"'))


def _machines(labels: set[str], lines: list[str]) -> set[str]:
    known = set(words("speakers", "machine"))
    answering = labels & set(words("speakers", "answering"))
    if answering and any(word.lower() in known for line in lines for word in WORD.findall(line)):
        known |= answering
    return labels & known


def _is_a_person(label: str) -> bool:
    first, *rest = label.split()
    return is_one_of(first, "speakers", "people") and not any(word.islower() for word in rest)


def _may_be_a_name(label: str) -> bool:
    return label.istitle() and not is_word(label.split()[0].lower())
