import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db.migrations.loader import MigrationLoader

from mindsite import environment
from mindsite.opening import known_migrations
from tests.site.minds import read_until_address

PUBLIC = "https://mind.example.org"


def test_machines_that_start_together_migrate_once(unmigrated):
    with ThreadPoolExecutor() as pool:
        list(pool.map(unmigrated.run, ["token"] * 2))
    assert sorted(unmigrated.sql("SELECT app, name FROM django_migrations")) == sorted(
        known_migrations()
    )
    assert not unmigrated.home.exists()


@pytest.mark.parametrize("command", ["infer", "export", "forget"])
def test_a_command_that_needs_a_mind_creates_none_in_an_empty_database(unmigrated, command):
    assert "There is no mind" in unmigrated.refusal(command)
    assert unmigrated.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == []


def test_the_quick_look_at_migrations_agrees_with_django():
    assert known_migrations() == set(MigrationLoader(None).disk_migrations)


def test_a_first_run_killed_before_its_starter_rows_is_finished(external):
    external.sql("TRUNCATE mindsite_installation, auth_permission CASCADE")
    external.run("token")
    assert external.sql("SELECT count(*) > 0 FROM auth_permission") == [(True,)]


def test_missing_rights_to_the_extension_are_explained(unmigrated):
    role = f"plain_{uuid4().hex}"
    unmigrated.sql(f"CREATE ROLE {role}")
    url = urlsplit(unmigrated.url)._replace(query=f"options=-c%20role%3D{role}").geturl()
    try:
        assert "superuser run `CREATE EXTENSION vector`" in unmigrated.refusal(
            "token", DATABASE_URL=url
        )
    finally:
        unmigrated.sql(f"DROP ROLE {role}")


def test_an_unreachable_server_is_one_sentence_without_the_password(unborn):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://me:hunter2@127.0.0.1:{closed.getsockname()[1]}/mind"
        sentence = unborn.refusal("token", DATABASE_URL=url)
    assert "cannot be reached" in sentence
    assert "hunter2" not in sentence


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "sqlite:///mind.db"),
        ("DATABASE_URL", "nonsense"),
        ("DATABASE_URL", "postgresql://localhost"),
        ("DATABASE_URL", "postgresql://localhost:port/mind"),
        ("MIND_TIME_ZONE", "Mars/Olympus"),
        ("MIND_TIME_ZONE", "Europe"),
        ("MIND_URL", "http://mind.example.org"),
        ("MIND_URL", f"{PUBLIC}/mind"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    read = {
        "DATABASE_URL": lambda: environment.database(None),
        "MIND_TIME_ZONE": environment.time_zone,
        "MIND_URL": environment.public_url,
    }
    with pytest.raises(ImproperlyConfigured, match=name):
        read[name]()


def test_the_time_zone_is_the_machines_unless_one_is_chosen(unborn):
    def zone(**variables):
        return unborn.run("diffsettings", **variables).split("TIME_ZONE = ")[1].split()[0]

    assert zone(TZ="America/Lima", MIND_TIME_ZONE="") == "'America/Lima'"
    assert zone(TZ="America/Lima", MIND_TIME_ZONE="Europe/Madrid") == "'Europe/Madrid'"


def test_the_documented_deployment_passes_djangos_checks(external):
    checked = external.run("check", "--deploy", "--fail-level=WARNING", MIND_URL=PUBLIC)
    assert "no issues (0 silenced)" in checked


def test_two_web_processes_share_one_sign_in(external):
    proxied = {"Host": "mind.example.org", "X-Forwarded-Proto": "https"}
    with (
        external.running("serve", "--port=0", MIND_URL=PUBLIC) as one,
        external.running("serve", "--port=0", MIND_URL=PUBLIC) as other,
        httpx.Client(headers=proxied, trust_env=False, timeout=60) as proxy,
    ):
        first, second = (read_until_address(process)[1] for process in (one, other))
        link = external.run("link", MIND_URL=PUBLIC)
        entered = proxy.get(link.replace(PUBLIC, first))
        (cookie,) = [c for c in entered.headers.get_list("Set-Cookie") if "mind_session" in c]
        assert "Secure" in cookie
        page = proxy.get(f"{second}/lab/settings/tokens/", headers={"Cookie": cookie.split(";")[0]})
        assert page.status_code == 200
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert proxy.get(link.replace(PUBLIC, second)).status_code == 403


def test_an_old_pgvector_is_named_before_anything_is_migrated(unmigrated):
    unmigrated.sql("CREATE EXTENSION vector")
    unmigrated.sql("UPDATE pg_extension SET extversion = '0.7.4' WHERE extname = 'vector'")
    assert "has pgvector 0.7.4; install 0.8 or later" in unmigrated.refusal("token")
    assert unmigrated.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == []
