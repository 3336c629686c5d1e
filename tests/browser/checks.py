"""What axe-core and a phone find wrong with the page that is open."""

from axe_playwright_python.sync_playwright import Axe

DESK, PHONE = {"width": 1280, "height": 860}, {"width": 360, "height": 740}


def serious(page, *rules):
    options = {"resultTypes": ["violations"], **({"runOnly": list(rules)} if rules else {})}
    return [
        f"{violation['id']}: {violation['nodes'][0]['html']}"
        for violation in Axe().run(page, options=options).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]


def faults(page):
    page.set_viewport_size(DESK)
    page.emulate_media(color_scheme="light")
    found = serious(page)
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    found += serious(page, "color-contrast", "scrollable-region-focusable")
    if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
        found.append("it scrolls sideways on a phone")
    return found
