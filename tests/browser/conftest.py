import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import PHONE, launch, new_phone

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def phone(browser, server):
    """`phone(path)` opens a page in a new browser. A script error or a CSP block fails the test."""
    contexts, errors = [], []

    def blocked(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(path="/", size=PHONE, *, on=server, **options):
        contexts.append(context := new_phone(browser, on, size, **options))
        context.on("weberror", lambda raised: errors.append(raised.error))
        context.on("console", blocked)
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
