"""An extractor, an encoder and a pair judge that follow a script, which no retraining changes."""

import re
import zlib
from itertools import product

import numpy as np

from cognition.domain.ports import Extraction
from cognition.domain.relations import Relation, Verdict
from cognition.domain.rules import Candidate, Origin, Wording
from cognition.inference.reader import Reader
from semantics import DIMENSIONS, SEARCH_DIMENSIONS
from semantics.encoder import get_encoder, get_search_encoder

STATED = re.compile(
    r"(?:If|When|Si) (?P<condition>[^,.\n]+), (?P<action>[^,.\n]+)"
    r"(?:, because (?P<reason>[^.\n]+))?\."
    r"|(?P<unconditional>(?:Always|Never) [^.\n]+)\."
)

MATTERS = (
    (("I decline it", "la rechazo"), ("I accept it anyway", "I always accept it")),
    (
        ("I wait a day before I reply", "espero un día antes de responder"),
        ("I never wait before I reply",),
    ),
    (("add more flour", "añade más harina"), ("do not add flour",)),
    (("always deploy on Friday",), ("never deploy on Friday",)),
    (("always lend books",), ("never lend books",)),
    (("take the car",), ("do not take the car",)),
)
"""Each has two sides. The actions of one side are duplicates, and conflict with the other's."""


def stated_in(text):
    """Sentences like "If A, B, because C.", "Always B." and "Never B." are rules."""
    return [
        Candidate(
            Wording(found["condition"] or "", found["action"] or found["unconditional"]),
            found[0],
            Origin.STATED,
            found["reason"] or "",
        )
        for found in STATED.finditer(text)
    ]


class ScriptedEncoder:
    """Texts are as near as the words that they share."""

    identity = "scripted"

    def __init__(self, dimensions):
        self._dimensions = dimensions

    def encode(self, texts):
        vectors = np.zeros((len(texts), self._dimensions), dtype=np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for word in re.findall(r"\w+", text.casefold()) or [text]:
                vector[zlib.crc32(word.encode()) % self._dimensions] = 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


class ScriptedJudge:
    """It goes by the two actions. Those that the script does not name are compatible."""

    def __init__(self):
        self._verdicts = {}
        for one, other in MATTERS:
            for a, b in (*product(one, one), *product(other, other)):
                self.says(a, b, Relation.DUPLICATE)
            for a, b in product(one, other):
                self.says(a, b, Relation.CONFLICT)

    def says(self, a, b, relation, score=0.9):
        """In an exception, `a` is the narrower."""
        a, b, relation = a.casefold(), b.casefold(), Relation(relation)
        first, second = ("a", "b") if relation == Relation.EXCEPTION else (None, None)
        self._verdicts[a, b] = Verdict(relation, score, first)
        self._verdicts[b, a] = Verdict(relation, score, second)

    def nominate(self, meanings):
        return list(meanings)

    def compare(self, pairs):
        return [self._verdict(a, b) for a, b in pairs]

    def _verdict(self, a, b):
        if a.fingerprint == b.fingerprint:
            return Verdict(Relation.DUPLICATE, 1.0)
        actions = a.action.casefold(), b.action.casefold()
        return self._verdicts.get(actions, Verdict(Relation.COMPATIBLE, 0.9))


def script_extractor(replace):
    """`replace` is `setattr`, or pytest's."""
    replace(
        Reader, "extract", lambda _, excerpts: [Extraction(stated_in(e.text)) for e in excerpts]
    )


def script_judge(replace):
    from cognition.recall import comparing

    judge = ScriptedJudge()
    replace(comparing, "judge", judge)
    return judge


def script_encoders(replace):
    for real, size in ((get_encoder(), DIMENSIONS), (get_search_encoder(), SEARCH_DIMENSIONS)):
        for name in ("identity", "encode"):
            replace(real, name, getattr(ScriptedEncoder(size), name))
