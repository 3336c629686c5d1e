import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st
from rest_framework.exceptions import APIException

from mindsite.web.parsers import MAX_DEPTH, ObjectParser

pytestmark = pytest.mark.django_db


def parse(body):
    return ObjectParser().parse(io.BytesIO(body))


@pytest.mark.parametrize("path", ["/lab/", "/lab/nowhere", "/admin/", "/openapi.json", "/docs"])
def test_every_answer_carries_the_protective_headers(lab, path):
    response = lab.get(path)
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert "no-store" in response["Cache-Control"]
    assert response["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("path", ["/lab/", "/static/lab.css", "/openapi.json"])
def test_a_foreign_host_is_refused(lab, path):
    response = lab.get(path, headers={"Host": "mind.example.org"})
    assert response.status_code == 400
    assert "Host" in response.json()["detail"]


def test_a_body_past_the_limit_is_refused_with_the_cause(lab):
    response = lab.post("/thought", {"content": "x" * 10**7}, content_type="application/json")
    assert response.status_code == 413
    assert response.json() == {"detail": "The request body is too large; the limit is 2 MB."}


@pytest.mark.parametrize(("path", "refused"), [("/lab/sign-out/", False), ("/thought", True)])
def test_only_the_lab_takes_large_uploads(lab, path, refused):
    response = lab.post(path, {"file": SimpleUploadedFile("notes.zip", b"x" * 10**7)})
    assert (response.status_code == 413) == refused


def test_uploads_have_a_limit_too(lab, settings):
    settings.MAX_UPLOAD_BYTES = 1024**2
    response = lab.post("/lab/sign-out/", {"file": SimpleUploadedFile("a.zip", b"x" * 1024**2)})
    assert response.status_code == 413
    assert "the limit is 1 MB" in response.text


@pytest.mark.parametrize("path", ["/lab/?q=%00", "/admin/?%00", "/static/%00", "/lab/%00"])
def test_a_nul_in_the_address_is_refused(lab, path):
    response = lab.get(path)
    assert response.status_code == 400
    assert "NUL" in response.text


def test_a_nul_in_a_parameter_names_the_parameter(api):
    assert list(api.get("/heuristics?q=a%00").json()) == ["q"]


def test_an_unknown_endpoint_is_a_json_404(api):
    response = api.get("/nowhere")
    assert response.status_code == 404
    assert "/docs" in response.json()["detail"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"[" * 100_000, "nested"),
        (b'{"tags": ' + b"[" * (MAX_DEPTH + 1) + b"]" * (MAX_DEPTH + 1) + b"}", "tags.*nested"),
        (b"[]", "object"),
        (b"null", "object"),
        (rb'{"facets": {"\u0000": 1}}', "facets.*NUL"),
        (rb'{"\ud800": 1}', "broken character"),
        (b'{"limit": 1e999}', "limit.*too large"),
        (b'{"limit": NaN}', "parse error"),
        (b'{"a": "\xff"}', "parse error"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_body_that_no_view_could_take_is_a_400(body, cause):
    with pytest.raises(APIException, match=cause) as refusal:
        parse(body)
    assert refusal.value.status_code == 400


TEXT = st.text(st.characters(codec="utf-8", min_codepoint=1))
VALUES = st.recursive(
    st.none() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXT,
    lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner),
    max_leaves=10,
)


@given(st.dictionaries(TEXT, VALUES), st.sampled_from(["utf-8", "utf-8-sig"]))
def test_an_ordinary_object_passes_unchanged(body, encoding):
    assert parse(json.dumps(body, ensure_ascii=False).encode(encoding)) == body


def test_deep_json_is_a_400_from_the_api(api):
    response = api.post("/thought", b'{"a":' * 100_000, content_type="application/json")
    assert response.status_code == 400


def test_a_session_cannot_write_to_the_api_without_its_csrf_token(owner):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(owner)
    response = browser.post("/thought", {"content": "Hello"}, content_type="application/json")
    assert response.status_code == 403


def test_the_openapi_document_describes_the_bearer_token(api):
    schemes = api.get(reverse("openapi")).json()["components"]["securitySchemes"]
    assert {"type": "http", "scheme": "bearer"} in schemes.values()
