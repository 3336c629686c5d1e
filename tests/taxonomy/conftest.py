import pytest
from rest_framework.test import APIClient

from mindsite.access.tokens import issue_token


@pytest.fixture
def agent(owner):
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(user=owner, scope='agent')}")
    return client
