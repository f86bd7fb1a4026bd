import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server import serving

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome", "chrome"])), None
)
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
]
expect.set_options(timeout=15_000)


@pytest.fixture
def table(gm):
    """That module's campaign, served. Each seat is an attribute, such as `table.gus`."""
    with serving(gm) as served:
        for name in served.gm.ask("api/links").json["seats"]:
            setattr(served, name.lower(), served.gm.seat(name))
        yield served


@pytest.fixture(scope="session")
def needs():
    def check(found, what):
        assert found or not os.environ.get("REQUIRE_BROWSER"), f"{what} is not installed"
        if not found:
            pytest.skip(f"THIS DID NOT RUN: install {what}")

    return check


@pytest.fixture(scope="module")
def browser(needs):
    needs(BROWSER, "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE)


@pytest.fixture
def visit(browser):
    """Opens a link, and afterwards checks that no script failed and that the policy blocked nothing."""
    faults = []
    with ExitStack() as pages:

        def opened(link, beside=None, **device):
            device = {"viewport": {"width": 1366, "height": 768}, **device}
            page = (
                beside.context if beside else pages.enter_context(browser.new_context(**device))
            ).new_page()
            page.on("pageerror", lambda error: faults.append(error.message))
            page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
            page.goto(getattr(link, "url", link))
            expect(page.locator("#title")).to_contain_text("Session")
            return page

        yield opened
    assert faults == []
