import pytest
from django.contrib.messages import get_messages


@pytest.fixture
def take_back(lab):
    """Press Undo on the toast of a response."""

    def press(response):
        *_, toast = get_messages(response.wsgi_request)
        return lab.post(toast.extra_tags)

    return press
