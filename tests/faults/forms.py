"""Everything that a page lets a browser send, found by reading the pages."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import resolve


@dataclass
class Submission:
    method: str
    path: str
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def view(self):
        return self.method, resolve(self.path).route


class Submissions(HTMLParser):
    """A page's links and forms, with the values that they would send if left alone."""

    def __init__(self, address, html):
        super().__init__()
        self.address, self.found, self.form, self.select = address, [], Submission("", ""), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = {name: value or "" for name, value in attributes}
        if tag == "form":
            self.form = self.add(attributes.get("method", "get"), attributes.get("action", ""))
        elif tag == "a":
            self.add("get", attributes.get("href", ""))
        elif tag == "option" and not self.form.fields.get(self.select):
            self.form.fields[self.select] = attributes.get("value", "")
        elif tag in ("input", "select", "textarea", "button") and "name" in attributes:
            self.note_field(tag, attributes)
        for name, method in (("hx-get", "get"), ("hx-post", "post"), ("formaction", "post")):
            if name in attributes:
                self.add(method, attributes[name]).fields = self.form.fields

    def note_field(self, tag, attributes):
        name = self.select = attributes["name"]
        if name != "csrfmiddlewaretoken" and "__prefix__" not in name:
            typed = "some words" if tag == "textarea" or "required" in attributes else ""
            value = "" if tag == "select" else attributes.get("value") or typed
            self.form.fields.setdefault(name, value)

    def add(self, method, target):
        parts = urlsplit(urljoin(self.address, target))
        submission = Submission(method.lower(), parts.path, dict(parse_qsl(parts.query)))
        ours = not parts.netloc and parts.path.startswith(("/lab/", "/admin/"))
        if ours and submission.method in ("get", "post"):
            self.found.append(submission)
        return submission


def every_submission(client):
    """One for each view of the lab and the admin, and one more for each new field, with those."""
    waiting = [Submission("get", "/lab/"), Submission("get", "/admin/")]
    views, fields = set(), set()
    for submission in waiting:
        owners = {name: _owner(submission, name) for name in submission.fields}
        new = [name for name, owner in owners.items() if (owner, name) not in fields]
        if submission.view in views and not new:
            continue
        views.add(submission.view)
        fields.update((owner, name) for name, owner in owners.items())
        yield submission, new
        if submission.method == "get":
            page = client.get(submission.path, submission.fields)
            if page.status_code == 200 and page["Content-Type"].startswith("text/html"):
                waiting += Submissions(submission.path, page.text).found


def _owner(submission, name):
    """Django reads its own fields alike on every page of the admin."""
    is_djangos = submission.path.startswith("/admin/") and (name.startswith("_") or name == "o")
    return "django" if is_djangos else submission.view
