"""The system's own Chromium, driven by Playwright."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.programs import program

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 860}


@contextmanager
def chromium():
    binary = program("chromium")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=binary, args=[*flags, only_loopback])
        yield browser
        browser.close()


def hidden_or_overrunning(page):
    """The boxes whose content is wider than they are, be it scrolled out of sight or spilling over."""
    return page.evaluate(
        """() => [...document.querySelectorAll("html, .scroll, .card, .panel, .seat, #desk")]
            .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent.trim().slice(0, 60))"""
    )
