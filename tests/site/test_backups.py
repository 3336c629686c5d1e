import json
import zipfile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from cognition.models import Heuristic
from mindbase.actors import COMMAND_LINE
from mindbase.models import Event
from mindbase.refusals import Refusal
from mindsite.backups.contents import LEFT_OUT, MANIFEST, QUEUE_APP, tables_after
from mindsite.backups.restoring import restore_backup
from mindsite.backups.saving import save_backup
from mindsite.opening import known_migrations
from taxonomy.services.vocabulary import add_term
from tests.minds import learn, rule
from tests.site.minds import eventually

pytestmark = pytest.mark.django_db(transaction=True)


def add_concept(name):
    return add_term(actor=COMMAND_LINE, kind="concept", name=name)[0]


def contents(sql):
    return {
        table.name: sorted(sql(f"SELECT to_jsonb(row)::text FROM {table.name} row"))
        for table in tables_after(known_migrations())
    }


def here(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchall()


@pytest.fixture
def backup(tmp_path):
    add_concept("Caché")
    path = tmp_path / "a mind.backup"
    save_backup(path=path)
    return path


def rewrite(path, member, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members[member] = change(members[member])
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)


@pytest.mark.usefixtures("scripted_extractor", "judge")
def test_a_mind_goes_to_a_private_cluster_and_on_to_a_server_unchanged(private, external, tmp_path):
    learn("Si una reunión no tiene agenda, la rechazo.", "If a meeting has no agenda, I attend.")
    backup = tmp_path / "first"
    save_backup(path=backup)
    private.run("restore", backup)
    private.run("backup", tmp_path / "second")
    external.run("restore", tmp_path / "second")
    assert contents(private.sql) == contents(external.sql) == contents(here)
    assert contents(external.sql)["cognition_rulevector"]
    assert "All hold" in external.run("doctor")


def test_no_table_is_left_out_by_accident():
    saved = {table.name for table in tables_after(known_migrations())}
    models = [model._meta for model in apps.get_models(include_auto_created=True)]
    assert {model.db_table for model in models if model.app_label != QUEUE_APP} - saved == LEFT_OUT


def test_a_backup_is_private_and_overwrites_no_file_unasked(backup):
    assert backup.stat().st_mode & 0o777 == 0o600
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", backup)


def test_a_backup_into_a_folder_is_named_by_its_date(tmp_path):
    call_command("backup", tmp_path)
    (saved,) = tmp_path.iterdir()
    assert saved.match("mind-2???-??-??-??????.backup")


def test_a_mind_is_overwritten_only_when_asked(backup):
    then = contents(here)
    add_concept("Later")
    now = contents(here)
    with pytest.raises(Refusal, match="--replace"):
        restore_backup(path=backup)
    assert contents(here) == now

    restore_backup(path=backup, replace=True)
    assert contents(here) == then
    with pytest.raises(DatabaseError, match="append-only"):
        Event.objects.update(verb="forged")


def test_a_backup_from_before_sharing_opens_with_its_approved_rules_shared(tmp_path):
    approved, _ = rule("one", approved=True, shared=False), rule("two")
    try:
        call_command("migrate", "taxonomy", "0001", verbosity=0)
        save_backup(path=tmp_path / "backup")
    finally:
        call_command("migrate", verbosity=0)
    restore_backup(path=tmp_path / "backup", replace=True)
    assert list(Heuristic.objects.shared()) == [approved]


def test_a_mind_in_use_is_not_overwritten(backup, external):
    external.run("restore", backup)
    with external.running("worker"):
        eventually(lambda: external.sql("SELECT id FROM procrastinate_workers"))
        assert "in use" in external.refusal("restore", backup, "--replace")


def test_the_ids_of_deleted_rows_are_not_used_again(tmp_path):
    deleted = add_concept("Gone")
    deleted_id = deleted.pk
    deleted.delete()
    save_backup(path=tmp_path / "backup")
    restore_backup(path=tmp_path / "backup", replace=True)
    assert add_concept("New").pk > deleted_id


def from_the_future(manifest):
    read = json.loads(manifest)
    return json.dumps({**read, "migrations": [*read["migrations"], ["mindbase", "9999_future"]]})


DAMAGES = {
    "missing": (lambda path: path.unlink(), "could not be read"),
    "cut": (lambda path: path.write_bytes(path.read_bytes()[:-99]), "damaged"),
    "other": (lambda path: rewrite(path, MANIFEST, lambda _: "[]"), "not a backup"),
    "rows": (lambda path: rewrite(path, "tables/taxonomy_node", lambda b: b[:-9]), "damaged"),
    "newer": (lambda path: rewrite(path, MANIFEST, from_the_future), "upgrade"),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_failed_restore_loses_nothing(backup, damage):
    latest = add_concept("Later")
    before = contents(here)
    spoil, cause = DAMAGES[damage]
    spoil(backup)
    with pytest.raises(Refusal, match=cause):
        restore_backup(path=backup, replace=True)
    assert contents(here) == before
    assert add_concept("Next").pk > latest.pk


def test_a_backup_from_an_older_version_is_upgraded(owner, tmp_path):
    call_command("migrate", "auth", "0011", verbosity=0)
    try:
        save_backup(path=tmp_path / "old")
    finally:
        call_command("migrate", verbosity=0)
    type(owner).objects.update(username="renamed")
    restore_backup(path=tmp_path / "old")
    assert type(owner).objects.get().username == "owner"
    assert set(here("SELECT app, name FROM django_migrations")) == known_migrations()
