import pytest


@pytest.fixture(autouse=True)
def business_rules_only(scripted_models):
    """No verdict here comes from a trained model."""
