import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import PHONE, launch_options, origin, pair

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(playwright):
    launched = playwright.chromium.launch(**launch_options())
    yield launched
    launched.close()


@pytest.fixture
def context(browser):
    """A phone's browser. A script error or a blocked script in any of its tabs fails the test."""
    made = browser.new_context(**PHONE)
    faults = []

    def note(message):
        # The browser itself logs every refused or unanswered request, which tests cause on purpose.
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    made.on("console", note)
    made.on("weberror", lambda fault: faults.append(fault.error))
    made.on("dialog", lambda dialog: dialog.accept())
    yield made
    made.close()
    assert not faults


@pytest.fixture
def phone(context, server):
    """A paired tab on the dice pad, over plain HTTP."""
    page = context.new_page()
    pair(page, origin(server))
    return page
