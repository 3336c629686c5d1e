from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import reverse, reverse_lazy
from django.utils import timezone

from mindsite.access import attempts
from mindsite.access.credentials import OWNER, find_account
from mindsite.access.links import issue_link
from mindsite.models import SignInAttempt, SignInLink

pytestmark = pytest.mark.django_db

SIGN_IN = reverse_lazy("sign-in")
PASSWORD = "a long and unusual phrase"


@pytest.fixture
def link(owner):
    return urlsplit(issue_link(user=owner)).path


@pytest.fixture
def with_password(owner, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    owner.set_password(PASSWORD)
    owner.save()


def signed_in(client):
    return "_auth_user_id" in client.session


def try_password(client, password, username="owner", **extra):
    return client.post(SIGN_IN, {"username": username, "password": password}, **extra)


def test_the_owner_begins_with_no_password():
    assert not find_account(username=OWNER).has_usable_password()


def test_a_link_signs_in_once(client, link):
    assert client.get(link).url == "/lab/"
    assert signed_in(client)
    stranger = Client()
    assert "already used" in stranger.get(link).text
    assert not signed_in(stranger)


def test_a_link_is_stored_only_as_a_hash(link):
    assert link.split("/")[-2] not in str(SignInLink.objects.values().get())


def test_a_link_expires(client, link):
    SignInLink.objects.update(expires_at=timezone.now())
    assert client.get(link).status_code == 403
    assert not signed_in(client)


def test_a_preview_of_a_link_does_not_spend_it(client, link):
    client.head(link)
    assert client.get(link).url == "/lab/"


def test_a_password_signs_in_and_never_leads_to_another_site(client, with_password):
    assert try_password(client, PASSWORD, QUERY_STRING="next=//example.org").url == "/lab/"
    assert signed_in(client)


def test_guesses_at_one_account_are_limited_for_a_while(client, with_password):
    for number in range(attempts.PER_ACCOUNT):
        guess = try_password(client, "wrong", " ｏwner ", REMOTE_ADDR=f"192.0.2.{number}")
        assert guess.status_code == 200
    assert try_password(client, PASSWORD).status_code == 429
    assert not signed_in(client)

    SignInAttempt.objects.update(at=timezone.now() - attempts.WINDOW - timedelta(seconds=1))
    assert try_password(client, PASSWORD).status_code == 302


def test_guesses_from_one_address_are_limited_but_a_link_still_works(client, with_password, owner):
    statuses = [
        try_password(client, "wrong", f"user{number}").status_code
        for number in range(attempts.PER_ADDRESS + 1)
    ]
    assert statuses == [200] * attempts.PER_ADDRESS + [429]
    client.get(urlsplit(issue_link(user=owner)).path)
    assert signed_in(client)


def test_the_admin_has_no_sign_in_form_of_its_own(client, with_password):
    response = client.post("/admin/login/", {"username": "owner", "password": PASSWORD})
    assert response.url == SIGN_IN
    assert not signed_in(client)
    assert client.get("/admin/", follow=True).resolver_match.url_name == "sign-in"


def test_htmx_is_sent_to_the_sign_in_page_whole(client):
    response = client.get("/lab/", headers={"HX-Request": "true"})
    assert response["HX-Redirect"].startswith(str(SIGN_IN))


def test_signing_out_takes_a_post(lab):
    assert lab.get(reverse("sign-out")).status_code == 405
    assert lab.post(reverse("sign-out")).url == SIGN_IN
    assert not signed_in(lab)
