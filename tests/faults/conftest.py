import pytest

from tests.faults.minds import NOTES, ScriptedMind, copy_of, portrait, write_notes


@pytest.fixture(scope="session")
def empty_template(tmp_path_factory):
    mind = ScriptedMind(tmp_path_factory.mktemp("empty"))
    try:
        mind.token = mind.run("token")
    finally:
        mind.cluster.stop()
    return mind


@pytest.fixture(scope="session")
def notes(tmp_path_factory):
    return write_notes(tmp_path_factory.mktemp("shared") / "notes")


@pytest.fixture(scope="session")
def unread_template(empty_template, notes, tmp_path_factory):
    with copy_of(empty_template, tmp_path_factory.mktemp("unread") / "home") as mind:
        mind.run("ingest", notes)
    return mind


@pytest.fixture(scope="session")
def read_template(unread_template, tmp_path_factory):
    with copy_of(unread_template, tmp_path_factory.mktemp("read") / "home") as mind:
        mind.run("infer")
        mind.portrait = portrait(mind)
    return mind


@pytest.fixture(scope="session")
def undisturbed(read_template):
    """What the notes give when nothing goes wrong."""
    seen = read_template.portrait
    assert seen["thoughts"] == sorted((note,) for note in NOTES)
    assert len(seen["quotes"]) > len(seen["rules"]) and seen["contradictions"], seen
    return seen


@pytest.fixture
def empty(empty_template, tmp_path):
    with copy_of(empty_template, tmp_path / "home") as mind:
        yield mind


@pytest.fixture
def unread(unread_template, tmp_path):
    """The notes are imported, and inference has not read them."""
    with copy_of(unread_template, tmp_path / "home") as mind:
        yield mind


@pytest.fixture
def read(read_template, tmp_path):
    with copy_of(read_template, tmp_path / "home") as mind:
        yield mind


@pytest.fixture(autouse=True)
def business_rules_only(scripted_extractor, judge):
    """No verdict here comes from a trained model."""
