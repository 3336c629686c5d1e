from tests.lab.conftest import english_afterwards, take_back  # noqa: F401
from tests.recall.scripted import rule_judge  # noqa: F401
from tests.search.scripted import scripted  # noqa: F401
