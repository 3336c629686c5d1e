import pytest
from django.contrib.messages import get_messages
from django.utils import translation


@pytest.fixture(autouse=True)
def english_afterwards():
    """A request leaves its language active in the thread, where the next test would meet it."""
    yield
    translation.deactivate()


@pytest.fixture
def take_back(lab):
    """Press Undo on the toast of a response."""

    def press(response):
        *_, toast = get_messages(response.wsgi_request)
        return lab.post(toast.extra_tags)

    return press


@pytest.fixture(autouse=True)
def business_rules_only(scripted_models):
    """No verdict here comes from a trained model."""
