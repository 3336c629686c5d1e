"""Who may come in, and what must not let them back in."""

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from mindsite.access.tokens import issue_token, revoke_token, use_token
from mindsite.backups.restoring import restore_backup
from mindsite.backups.saving import save_backup
from mindsite.cron import crontab_line
from mindsite.models import Token
from semantics.ollama import LanguageModel
from tests.inference.ollama.scripted import Handler, scripted_ollama
from tests.minds import thought


@pytest.fixture
def guest(db, django_user_model):
    return django_user_model.objects.create(username="guest", is_staff=True)


def test_an_account_can_do_nothing_until_it_is_granted_the_mind(client, guest):
    said = thought("Private words.")
    token = {"Authorization": f"Bearer {issue_token(user=guest, scope='owner')}"}
    client.force_login(guest)
    pages = ("/lab/", "/admin/", "/export", "/openapi.json", reverse("export") + "?format=json")
    forget = {"thought_ids": [said.pk], "confirm": True}

    def statuses():
        answers = [*map(client.get, pages), client.get("/export", headers=token)]
        return {answer.status_code for answer in answers}

    assert statuses() == {403} and "mind grant" in client.get("/lab/").text
    assert client.post("/forget", forget, "application/json").status_code == 403
    assert client.post(reverse("tokens"), {"name": "a", "scope": "owner"}).status_code == 403
    for command in ("token", "link"):
        with pytest.raises(CommandError, match="mind grant guest"):
            call_command(command, user="guest")
    call_command("grant", "guest")
    assert statuses() == {200}
    call_command("grant", "guest", revoke=True)
    assert statuses() == {403}


def test_a_superusers_use_cannot_be_revoked_by_halves(owner):
    with pytest.raises(CommandError, match="superuser"):
        call_command("grant", "owner", revoke=True)


def test_reloading_the_page_of_a_new_token_makes_no_other(lab):
    for _ in range(2):
        page = lab.post(reverse("tokens"), {"name": "editor", "scope": "agent"})
    assert Token.objects.count() == 1 and "already works" in page.text


@pytest.mark.django_db(transaction=True)
def test_a_backup_reopens_no_way_in_that_was_closed_since(owner, guest, tmp_path):
    call_command("grant", "guest")
    owner.set_password("the leaked one")
    owner.save()
    revoked, deleted, kept = (issue_token(user=owner, scope="owner") for _ in range(3))
    guests = issue_token(user=guest, scope="owner")
    save_backup(path=tmp_path / "backup")
    revoke_token(token_id=use_token(secret=revoked).pk)
    use_token(secret=deleted).delete()
    call_command("grant", "guest", revoke=True)
    owner.set_password("the new one")
    owner.save()

    restore_backup(path=tmp_path / "backup", replace=True)

    assert [s for s in (revoked, deleted, kept, guests) if use_token(secret=s)] == [kept]
    owner.refresh_from_db()
    assert owner.check_password("the new one")


def test_the_crontab_line_leaves_the_language_model_to_the_stored_choice(
    monkeypatch, settings, tmp_path
):
    settings.MIND_HOME = tmp_path
    monkeypatch.delenv("DATABASE_URL")
    for name in ("MODEL", "URL", "TIMEOUT"):
        monkeypatch.setenv(f"MIND_OLLAMA_{name}", "7")
    line = crontab_line()
    assert line.count("MIND_OLLAMA_") == 1 and "MIND_OLLAMA_TIMEOUT=7" in line


def test_the_key_to_ollamas_cloud_goes_to_no_other_server(monkeypatch):
    sent, answer = [], Handler.do_GET
    monkeypatch.setenv("OLLAMA_API_KEY", "made-up-for-this-test")
    monkeypatch.setattr(
        Handler, "do_GET", lambda self: (sent.append(self.headers["Authorization"]), answer(self))
    )
    with scripted_ollama() as server:
        LanguageModel("scripted", server.url).check()
    assert sent == [None]
