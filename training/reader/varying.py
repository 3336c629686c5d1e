"""Other ways in which the same passages could have been typed.

Each change goes to marked and unmarked passages alike, so that it proves nothing.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from random import Random

from labelled.marks import Marked, parse
from mindbase.language.sentences import sentence_ends
from training import DATA

GLUE = DATA / "notes" / "glue.toml"
UNACCENTED = str.maketrans("áéíóúüÁÉÍÓÚ", "aeiouuAEIOU", "¿¡'")
BARE_CONDITIONAL = re.compile(r"[^][{}<>]{0,10}\[[^]]{1,35}\][^][{}<>]{0,8}\{[^}:]{1,35}\}\.?")
LEAD_IN = re.compile(
    r"([^{}]*\]),\s(\{.*)|(\{(?:Never|Always|Don't|Do not|Avoid|Nunca|Siempre|No|Evita))\s(.*)"
)
"""Where a sentence may be cut into a list's lead-in and one of its items."""
TERSE = 50
"""In characters, with the marks."""


class Varier:
    def __init__(self, language: str, sentences: Sequence[str], random: Random) -> None:
        self._random = random
        self._glue = tomllib.loads(GLUE.read_text(encoding="utf-8"))[language]
        self._conditionals = list(filter(BARE_CONDITIONAL.fullmatch, sentences))
        self._marked = [each for each in sentences if "{" in each]
        self._unmarked = [each for each in sentences if "{" not in each and each.endswith(".")]
        self._terse = [each for each in sentences if len(each) <= TERSE and each.endswith(".")]

    def passage(self, body: str, heading: str) -> Marked:
        if self._chance(0.25) and not parse(body, heading).marks:
            body = self._interrupted(body)
        return parse(self._mistyped(body, 0.12), heading or self._some_heading())

    def episodes(self, deed: str, bad: str, good: str) -> Iterator[Marked]:
        """One deed under both its endings, so that only the ending can tell the direction."""
        for kind, ending in (("bad", bad), ("good", good)):
            joint = self._pick("before_endings")
            ending = _raised(ending) if joint.endswith(". ") else ending
            told = [f"{{{kind}: {_raised(deed)}}}{joint}<{ending}>."]
            if self._chance(0.25):
                told.insert(self._random.randint(0, 1), self._random.choice(self._unmarked))
            yield self.passage(" ".join(told), "")

    def sentence(self, line: str) -> Marked:
        luck, stated, pick = self._random.random(), parse(line).holds == "stated", self._pick
        if luck < 0.15 and (cut := LEAD_IN.fullmatch(line)):
            lead_in, item = filter(None, cut.groups())
            return parse(self._mistyped(item, 0.25), f"{lead_in}:")
        if luck < 0.2 and "{" not in line and (cut := re.fullmatch(r"(.{8,}?)[:,] (.{4,})", line)):
            return parse(cut[2], f"{cut[1]}:")
        if luck < 0.27 and BARE_CONDITIONAL.fullmatch(line):
            second = _lowered(self._random.choice(self._conditionals))
            line = f"{line.rstrip('.')}{pick('joints')}| {second}"
        elif 0.27 <= luck < 0.37:
            line = pick("openers") + _lowered(line)
        elif 0.37 <= luck < 0.40:
            line = line.rstrip(".") + pick("asides")
        elif 0.40 <= luck < 0.52 and line.endswith("."):
            around = [line, *self._random.sample(self._unmarked, self._random.randint(1, 2))]
            line = " ".join(self._random.sample(around, len(around)))
        elif 0.52 <= luck < 0.62 and stated:
            return self._disowned(parse(line).text)
        elif 0.62 <= luck < 0.70 and stated and line.endswith("."):
            line = f"{line} | {self._random.choice(self._marked)}"
        line = line.rstrip(".") if self._chance(0.35) else line
        return parse(self._mistyped(line, 0.25), self._some_heading())

    def _interrupted(self, narration: str) -> str:
        """By a few words on something else, which may be a rule."""
        place = self._random.choice((0, *sentence_ends(narration), len(narration)))
        before, after = narration[:place], narration[place:]
        stop = "." if before[-1:].isalnum() else ""
        return f"{before}{stop} {self._random.choice(self._terse)} {after.strip()}".strip()

    def _disowned(self, rule: str) -> Marked:
        luck, bare = self._random.random(), rule.rstrip(".")
        if luck < 0.3:
            return parse(rule, self._pick("disowning_headings"))
        if luck < 0.6:
            return parse(f"{bare}. {self._pick('doubts')}", self._some_heading())
        return parse(self._pick("disowning").format(_lowered(bare)), self._some_heading())

    def _mistyped(self, text: str, share: float) -> str:
        text = text.translate(UNACCENTED) if self._chance(share) else text
        text = re.sub(r",(?!\d)", "", text) if self._chance(share) else text
        return text.lower() if self._chance(share) else text

    def _some_heading(self) -> str:
        return self._pick("headings") if self._chance(0.45) else ""

    def _pick(self, phrases: str) -> str:
        return str(self._random.choice(self._glue[phrases]))

    def _chance(self, share: float) -> bool:
        return self._random.random() < share


def _raised(words: str) -> str:
    return words[0].upper() + words[1:]


def _lowered(line: str) -> str:
    return re.sub(r"^([\[{]?)(?!I\b)(\w)", lambda first: first[0].lower(), line)
