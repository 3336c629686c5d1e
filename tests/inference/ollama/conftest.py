import pytest

from cognition.inference.language_model import choose_model
from tests.inference.ollama.scripted import scripted_ollama
from tests.minds import OWNER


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
def business_rules_only(scripted_models):
    """No verdict here comes from a trained model."""
