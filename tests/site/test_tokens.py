from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from mindbase.actors import Role, actor_of
from mindsite.access.tokens import issue_token
from mindsite.models import Token

pytestmark = pytest.mark.django_db


def token_command(*arguments):
    out = StringIO()
    call_command("token", *arguments, stdout=out)
    return out.getvalue()


def call_with(client, secret):
    return client.get(reverse("openapi"), headers={"Authorization": f"Bearer {secret}"})


def test_the_command_prints_a_working_token_and_nothing_else(client):
    (secret,) = token_command().split()
    assert call_with(client, secret).status_code == 200


def test_a_token_is_stored_only_as_a_hash():
    secret = token_command().strip()
    assert secret[5:-4] not in str(Token.objects.values().get())


@pytest.mark.parametrize(("options", "role"), [([], Role.OWNER), (["--scope=agent"], Role.AGENT)])
def test_a_tokens_scope_is_its_role(client, options, role):
    response = call_with(client, token_command(*options).strip())
    assert actor_of(response.renderer_context["request"]).role == role


@pytest.mark.parametrize("secret", ["", "mind_wrong", "two words", "ñ"])
def test_a_wrong_token_is_challenged(client, secret):
    response = call_with(client, secret)
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_a_revoked_token_stops_working_and_leaves_the_list(client):
    secret = token_command("--name=editor").strip()
    listed = token_command("--list")
    assert "editor" in listed
    token_command("--revoke", listed.split()[0])
    assert call_with(client, secret).status_code == 401
    assert token_command("--list") == ""


def test_revoking_an_unknown_token_is_refused():
    with pytest.raises(CommandError, match="no token with that id"):
        token_command("--revoke", "9" * 30)


def test_the_tokens_of_a_closed_account_stop_working(client, owner):
    secret = issue_token(user=owner, scope="owner")
    owner.is_active = False
    owner.save()
    assert call_with(client, secret).status_code == 401


def test_a_token_opens_no_page(client, owner):
    headers = {"Authorization": f"Bearer {issue_token(user=owner, scope='owner')}"}
    assert client.get(reverse("tokens"), headers=headers).url.startswith(reverse("sign-in"))


def test_the_page_shows_a_new_token_once(lab):
    created = lab.post(reverse("tokens"), {"name": "<b>editor</b>", "scope": "agent"})
    secret = created.context["secret"]
    assert secret in created.text
    later = lab.get(reverse("tokens")).text
    assert secret not in later
    assert "&lt;b&gt;editor" in later


def test_the_page_revokes_only_by_post(lab, owner):
    secret = issue_token(user=owner, scope="agent")
    url = reverse("revoke-token", args=[Token.objects.get().pk])
    assert lab.get(url).status_code == 405
    assert call_with(lab, secret).status_code == 200
    lab.post(url)
    assert call_with(lab, secret).status_code == 401


def test_the_admin_revokes_but_cannot_widen_a_token(lab, owner):
    issue_token(user=owner, scope="agent")
    token = Token.objects.get()
    lab.post(f"/admin/mindsite/token/{token.pk}/change/", {"name": "new", "scope": "owner"})
    lab.post("/admin/mindsite/token/", {"action": "revoke", "_selected_action": token.pk})
    token.refresh_from_db()
    assert (token.name, token.scope) == ("new", "agent")
    assert token.revoked_at
