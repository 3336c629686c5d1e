"""Finds the lab's pages as a visitor does, by their links, so a new one is covered at once."""

from html.parser import HTMLParser
from urllib.parse import parse_qs, urljoin, urlsplit

from django.urls import resolve

from cognition.models import Heuristic

OUTSIDE = {"ollama-status"}
"""It asks another server."""


class Markup(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(response.content.decode())

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    @property
    def links(self):
        found = (attrs.get("href") or attrs.get("hx-get") for _tag, attrs in self.elements)
        return [link.partition("#")[0] for link in found if link]


def name_of(url):
    return resolve(urlsplit(url).path).url_name


def _sort_of(url):
    """Every rule's page is of its own sort, since each state shows other parts."""
    parts = urlsplit(url)
    page = parts.path if name_of(url) == "rule" else name_of(url)
    return page, frozenset(parse_qs(parts.query))


def crawl(client):
    """One page of each sort, by address."""
    rule = Heuristic.objects.filter(active=True).first()
    note = rule.lineage.evidence.first().thought.note_id
    waiting, seen, pages = ["/lab/", f"/lab/review/notes/{note}/"], set(), {}
    while waiting:
        url = waiting.pop(0)
        if not url.startswith("/lab/") or name_of(url) in OUTSIDE or _sort_of(url) in seen:
            continue
        seen.add(_sort_of(url))
        response = client.get(url, follow=True)
        assert response.status_code == 200, url
        if not response.streaming and response["Content-Type"].startswith("text/html"):
            pages[url] = Markup(response)
            links = [urljoin(url, link) for link in pages[url].links]
            waiting += [link for link in links if len(parse_qs(urlsplit(link).query)) < 5]
    return pages
