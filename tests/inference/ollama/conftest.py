import re
import socket

import pytest

from cognition.domain.episodes import Telling
from cognition.domain.ports import Extraction
from cognition.domain.rules import Candidate, Origin
from cognition.domain.scores import Result
from cognition.domain.stance import Opinion
from cognition.inference import language_model
from cognition.inference.language_model import choose_model
from cognition.inference.reader import Reader
from cognition.recall import stances
from taxonomy.domain.phrases import language_of
from tests.inference.ollama.scripted import scripted_ollama
from tests.minds import OWNER
from tests.scripted import stated_in

EPISODE = re.compile(r"(?:([^.!:]+): )?(\w[^.!:]+)\. (Alas|Luckily|Hmm), ([^.!]+)([.!])")


def told_in(text):
    """ "A: B. Alas, C." is an episode that ended badly. "Hmm" is faint, and "!" is clear."""
    candidates, episodes = stated_in(text), {}
    for found in EPISODE.finditer(text):
        situation, deed, sign, ending, stop = found.groups("")
        telling = Telling(situation, deed, ending, Result.GOOD if sign == "Luckily" else Result.BAD)
        episodes[telling] = found[0]
        if sign != "Hmm":
            wording, clarity = telling.lesson(language_of(text)), 0.9 if stop == "!" else 0.6
            candidates.append(Candidate(wording, found[0], Origin.IMPLIED, ending, clarity=clarity))
    return Extraction(candidates, episodes)


def forbids_or_not(pairs):
    """A deed breaks any rule that forbids, and keeps any other."""
    forbids = (wording.action.lower().startswith(("never", "no")) for _, wording in pairs)
    return [Opinion(0.9, 0.05, 0.9).turned(around=each) for each in forbids]


@pytest.fixture
def server():
    with scripted_ollama() as running:
        yield running


@pytest.fixture
def ollama(db, server):
    """The scripted server, chosen as the mind's language model."""
    choose_model(actor=OWNER, model="scripted", url=server.url)
    return server


@pytest.fixture(autouse=True)
def business_rules_only(scripted_models, monkeypatch):
    """No verdict here comes from a trained model."""
    monkeypatch.setattr(Reader, "extract", lambda _, excerpts: [told_in(e.text) for e in excerpts])
    monkeypatch.setattr(stances, "hold_against", forbids_or_not)


@pytest.fixture(autouse=True)
def no_ollama_of_the_users(monkeypatch):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        monkeypatch.setattr(language_model, "DEFAULT_URL", url)
        yield
