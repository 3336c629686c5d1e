import pytest
from rest_framework.test import APIClient

from mindsite.access.tokens import issue_token


@pytest.fixture
def agent(owner):
    return APIClient(headers={"Authorization": f"Bearer {issue_token(user=owner, scope='agent')}"})
