from tests.search.scripted import scripted  # noqa: F401
