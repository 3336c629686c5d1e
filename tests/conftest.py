import pytest
from hypothesis import HealthCheck, settings
from rest_framework.test import APIClient

from mindsite.access.tokens import issue_token
from taxonomy.services import reading
from tests.scripted import script_encoders, script_extractor, script_judge

pytest.register_assert_rewrite("tests.taxonomy.making")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture
def owner(db, django_user_model):
    return django_user_model.objects.create(username="owner", is_staff=True, is_superuser=True)


@pytest.fixture
def lab(client, owner):
    """A browser that is signed in."""
    client.force_login(owner)
    return client


@pytest.fixture
def api(owner):
    client = APIClient()
    client.force_authenticate(owner)
    return client


@pytest.fixture
def agent(owner):
    return APIClient(headers={"Authorization": f"Bearer {issue_token(user=owner, scope='agent')}"})


@pytest.fixture
def scripted_extractor(monkeypatch):
    script_extractor(monkeypatch.setattr)


@pytest.fixture
def judge(monkeypatch):
    """The scripted pair judge. `judge.says` adds to its script."""
    return script_judge(monkeypatch.setattr)


@pytest.fixture
def scripted_models(scripted_extractor, judge, monkeypatch):
    script_encoders(monkeypatch.setattr)
    monkeypatch.setattr(reading, "_centre", reading._centre.__wrapped__)
