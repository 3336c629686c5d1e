from tests.recall.scripted import rule_judge  # noqa: F401
