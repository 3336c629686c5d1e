import pytest
from playwright.sync_api import expect

from taxonomy.models import Link
from taxonomy.services.links import add_link
from taxonomy.services.vocabulary import add_term
from tests.minds import OWNER, rule

pytestmark = pytest.mark.browser


def test_two_concepts_are_merged_in_the_admin_and_the_rule_follows(visit):
    filed = rule()
    kept, merged = (
        add_term(actor=OWNER, kind="concept", name=name)[0]
        for name in ("Wasted time", "Pointless meeting")
    )
    add_link(actor=OWNER, node=filed.lineage, relation="INSTANCE_OF", target=merged)
    page = visit("/admin/taxonomy/concept/")
    for concept in (kept, merged):
        page.get_by_role("row", name=concept.name).get_by_role("checkbox").check()
    page.get_by_label("Action:").select_option(label="Merge the selected terms")
    page.get_by_role("button", name="Go", exact=True).click()
    page.get_by_role("radio", name=kept.name).check()
    page.get_by_role("button", name="Update the preview").click()
    expect(page.locator("#content")).to_contain_text("Relations that move: 1")
    page.get_by_role("button", name=f"Merge into “{kept.name}”").click()
    expect(page.locator(".messagelist")).to_contain_text("Merged into")

    assert Link.objects.get(relation="INSTANCE_OF").target == kept
    expect(visit(f"/lab/rules/{filed.pk}/").get_by_role("link", name=kept.name)).to_be_visible()
