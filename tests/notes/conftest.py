import pytest

from cognition.notes.ingest import ingest
from tests.minds import OWNER


class Vault:
    def __init__(self, path):
        self.path = path
        path.mkdir()

    def __truediv__(self, name):
        return self.path / name

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def ingest(self, **options):
        return ingest(actor=OWNER, paths=[self.path], **options)


@pytest.fixture
def vault(db, tmp_path):
    return Vault(tmp_path / "vault")
