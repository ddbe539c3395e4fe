"""The installed package plays a whole game through a crash, and keeps its secrets."""

import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.bot import Bot
from tests.support.party import Party
from tests.support.programs import ROOT, missing, program


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(params=["wheel", "git"])
def installed_program(request, tmp_path, monkeypatch):
    """gm-bot in an environment of its own, which borrows only the libraries from this one."""
    monkeypatch.delenv("PYTHONPATH", raising=False)  # or a checkout on it would hide the installed package
    home = tmp_path / "environment"
    venv.create(home)
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--no-index"]
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", ROOT)  # by way of the sdist
        source = next((tmp_path / "dist").glob("*.whl"))
    elif (ROOT / ".git").exists() and program("git"):
        source = f"git+{ROOT.as_uri()}"
    else:
        missing("this is not a git checkout: use git clone")
    packages = Path(sysconfig.get_path("purelib", vars={"base": home}))
    run(*pip, "--target", packages, source)
    assert {path.name for path in packages.iterdir() if path.suffix != ".dist-info"} == {"gm_bot", "bin"}
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    python, script = home / "bin" / "python", packages / "bin" / "gm-bot"
    assert str(home) in run(python, "-c", "import gm_bot; print(gm_bot.__file__)", cwd=tmp_path)
    script.write_text(f"#!{python}\n" + script.read_text().partition("\n")[2])
    return script


def test_ten_rounds_with_a_crash_and_no_bid_leaked(ngircd, installed_program, tmp_path):
    with Bot(tmp_path, ngircd.port, program=installed_program, irc__commands_per_minute=9999) as bot:
        party = Party(ngircd, bot)
        ann, bob, cy, watcher = party.enter("ann", "bob", "cy", "watcher")
        kind = re.search(r"\d (\w+) \(min", ann.exchange("start ann bob cy"))[1]

        assert re.search(rf"bid 17 on {kind}", ann.ask(f"bid {kind} 17"))
        bot.restart()
        assert f"17 on {kind}" in ann.exchange("status")

        # Two higher bids take the contracts, so that ann's stays sealed for good.
        bob.exchange(f"bid {kind} 19; done")
        cy.exchange(f"bid {kind} 18; done")
        for onlooker in (bob, watcher):
            for query in ("status", "history 20", "score", "status ann"):
                onlooker.exchange(query)
        ann.exchange("done")
        watcher.expect_public(rf"bob wins {kind} for 19")
        for onlooker in (bob, cy, watcher):
            onlooker.exchange("history 20")
        sealed = re.compile(rf"\b17 on {kind}|{kind} (for )?17\b|bids? 17\b")
        assert sealed.search(ann.everything())
        assert not sealed.search(bob.everything() + cy.everything() + watcher.everything())

        party.play()
        watcher.expect_public("Round 10/10")
        watcher.expect_public("Game over")
        assert not re.search(r"you bid|have cash|income is", watcher.everything(), re.IGNORECASE)
        assert not re.search(r"bid|cash|rejoin|ERROR", bot.log.replace(str(tmp_path), ""))
        moves = [step["action"] for step in party.verify()["steps"] if step["action"]]
        assert moves[0]["seat"] == 0 and 17 in moves[0]["arguments"].values()
