import re
import sys
from types import ModuleType

import pytest

from gm_bot import api, testing
from gm_bot.engine.registry import Registry
from tests.support.programs import ROOT
from tools.command_reference import reference

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def test_the_command_reference_is_current():
    assert (ROOT / "docs" / "commands.md").read_text() == reference(), "run `make docs`"


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors_in(page):
    """As GitHub makes them from headings. Of a link, only the words count."""
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"\]\([^)]*\)", "", prose_of(page)))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            yield f"{path}#{anchor}".rstrip("#")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_link_to_a_missing_page_or_heading_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("## What's [`new`](a.md)\n```sh\n# code\n```\n[1](#whats-new) [2](a.md#code) [3](#old) [4](b.md)")
    assert list(broken_links(page)) == ["a.md#code", "#old", "b.md"]


@pytest.mark.parametrize(("game", "limit"), [("oddpot", 110), ("eights", 150)])
def test_an_example_game_is_short(game, limit):
    assert len((ROOT / "examples" / game / f"{game}.py").read_text().splitlines()) < limit


def test_nothing_outside_the_games_names_one_but_the_default_setting():
    names = re.compile(rf"\b({'|'.join(rules.name for rules in Registry.installed())})\b", re.IGNORECASE)
    files = [file for file in (ROOT / "gm_bot").rglob("*.*") if file.suffix in (".py", ".html", ".css", ".js")]
    naming = [file for file in files if "games" not in file.parts[-4:-1] and names.search(file.read_text())]
    assert naming == [ROOT / "gm_bot" / "config" / "__init__.py"]


def test_the_guide_shows_every_public_name():
    shown = " ".join(re.findall(r"`([^`\n]+)`", (ROOT / "docs/writing-a-game.md").read_text()))
    assert {*api.__all__, *testing.__all__} - set(re.findall(r"\w+", shown)) == set()


def test_the_guides_game_passes_the_guides_table_test(monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/writing-a-game.md").read_text(), re.DOTALL)
    monkeypatch.setitem(sys.modules, "liars", game := ModuleType("liars"))
    exec("\n".join(blocks[:3]), vars(game))
    [code] = [block for block in blocks if block.startswith("def test_")]
    exec(code, {"Table": testing.Table, "LiarsDice": game.LiarsDice}, tests := {})
    [test] = tests.values()
    test()
