import pytest
from playwright.sync_api import expect

from taxonomy.services.links import add_link
from tests.browser.acts import switch_mode
from tests.minds import OWNER
from tests.taxonomy.making import entity, names, term

pytestmark = pytest.mark.browser


def test_a_click_in_the_graph_opens_the_entity(visit):
    entity("Long queue")
    page = visit(f"/lab/facets/{term('bottleneck').pk}/graph/")
    switch_mode(page, "values")
    page.wait_for_selector("#graph canvas")
    # The drawing is a canvas, so only the library knows where a node is.
    where = "document.getElementById('graph')._cyreg.cy.$('[kind=\"problem\"]').renderedPosition()"
    page.click("#graph", position=page.evaluate(where))
    expect(page.get_by_role("heading", level=1)).to_have_text("Long queue")


def test_facets_are_confirmed_and_added_without_leaving_the_page(visit):
    problem = entity("Long queue")
    add_link(actor=OWNER, node=problem, relation="IN_DOMAIN", target="Work", confirmed=False)
    page = visit(problem.get_absolute_url())
    page.get_by_role("button", name="Confirm: Work").click()
    expect(page.get_by_text("Facet confirmed.")).to_be_visible()
    page.get_by_text("Add a facet").click()
    page.select_option("#facet-slot", "IN_DOMAIN:domain")
    page.fill("#facet-name", "cocina")
    expect(page.locator("#facet-names option")).to_have_attribute("value", "Cooking")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_text("Facet added.")).to_be_visible()
    assert names(problem, "IN_DOMAIN") == ["Work", "Cooking"]
