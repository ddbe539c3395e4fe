"""The system's own Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import sync_playwright

from tests.support.programs import program

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 860}


@contextmanager
def chromium():
    # The shell needs far less of the processor than the whole browser.
    binary = shutil.which("chromium-headless-shell") or program("chromium", "chromium-headless-shell")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
        flags += ["--disable-gpu", "--disable-software-rasterizer", "--process-per-site"]
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=binary, args=[*flags, only_loopback])
        yield browser
        browser.close()


def hidden_or_overrunning(page):
    """The boxes whose content is wider than they are, be it scrolled out of sight or spilling over."""
    return page.evaluate(
        """() => [...document.querySelectorAll("html, .scroll, .card, .panel, .seat, #desk, #tray, .latest")]
            .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent.trim().slice(0, 60))"""
    )


def faults_of_access(page):
    """What axe finds in the light theme, and in the dark one, where only colours differ. It cannot read a picture's."""
    faults = []
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    colours = [{"exclude": [".picture"]}, {"runOnly": ["color-contrast", "link-in-text-block"]}]
    for scheme, what in (("dark", colours), ("light", ["html", {}])):
        page.emulate_media(color_scheme=scheme)
        faults += page.evaluate(
            """async ([where, only]) => {
                const found = await axe.run(where, { ...only, preload: false, resultTypes: ["violations"] });
                return found.violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 120)}`);
            }""",
            what,
        )
    return faults
