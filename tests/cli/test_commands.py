import json
import os
import re
import subprocess
from contextlib import ExitStack
from functools import partial

import pytest

from gm_bot.engine.registry import Registry
from tests.support.bot import run_to_its_end
from tests.support.client import Client
from tests.support.forking import Forked, read_from
from tests.support.programs import GM_BOT, clean_environment, program


def gm_bot(*arguments, folder="."):
    return run_to_its_end(arguments, clean_environment(), folder)


def test_version_names_the_installed_release():
    assert re.fullmatch(r"gm-bot \d+\.\d+\.\d+\n", gm_bot("--version").stdout)


def test_games_lists_every_installed_game():
    listed = [line.split()[0] for line in gm_bot("games").stdout.splitlines()]
    assert listed == ["cities", "eights", "oddpot", "simcapitalism", "startups", "technopoly", "titanomachia"]


def test_simulate_reports_the_same_on_any_number_of_cores():
    command = [
        "simulate",
        "simcap",
        "--players",
        "random,obvious,random",
        "--games",
        "30",
        "--seed",
        "5",
        "--json",
        "rounds=8",
    ]
    one, two = (json.loads(gm_bot(*command, "--jobs", jobs).stdout) | {"slowest_decision_ms": 0} for jobs in "12")
    assert one == two and (one["games"], one["finished"], one["errors"]) == (30, 30, 0)
    assert one["wins"][1] > one["wins"][0] + one["wins"][2] and one["turns"]["max"] == 8
    assert all(rate["low"] < rate["rate"] < min(rate["high"], 0.6) for rate in one["by_seat"])


def test_simulate_prints_a_report_or_one_games_transcript():
    assert re.search(
        r"cpu +\d+\.\d% .*seat 2.*Endings: points 9", gm_bot("simulate", "oddpot", "--games", "9").stdout, re.DOTALL
    )
    transcript = gm_bot("simulate", "oddpot", "--seed", "1", "--transcript").stdout
    assert transcript.startswith("Seats: ann (random), bob (cpu)") and "Game over" in transcript


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run", "irc.host is missing"),
        ("run --config nowhere.toml", "Cannot read the settings file"),
        ("simulate citys", 'Did you mean "cities"'),
        ("simulate cities --players cpu", "takes 2 to 6 players"),
        ("simulate cities --players cpu,genius", 'no player "genius"'),
        ("simulate cities rounds", "OPTION=VALUE"),
        ("demo simcap rounds=0", "rounds=10"),
        ("export 1", "no database"),
        ("backup copy.db", "no database"),
        ("health", "no database"),
        ("verify nowhere.json", "Cannot read"),
    ],
)
def test_a_mistake_gets_one_plain_message(arguments, message, tmp_path):
    done = gm_bot(*arguments.split(), folder=tmp_path)
    assert done.returncode == 1 and message in done.stderr and done.stderr.count("\n") == 1 and not done.stdout


@pytest.fixture
def demo_of(tmp_path):
    """Gives the process, the pipes from it and to it, and the file of its errors."""
    screen, keyboard, errors = tmp_path / "screen", tmp_path / "keyboard", tmp_path / "errors"
    os.mkfifo(screen)
    os.mkfifo(keyboard)
    with ExitStack() as stack:

        def start(game):
            demo = Forked(["demo", game], clean_environment(), tmp_path, screen, errors, partial(read_from, keyboard))
            stack.callback(demo.kill)
            return demo, stack.enter_context(screen.open()), stack.enter_context(keyboard.open("w")), errors

        yield start


@pytest.mark.parametrize(
    "game", [rules.name for rules in Registry.installed() if rules.name not in ("eights", "oddpot")]
)
def test_the_demo_seats_a_newcomer_and_lets_others_watch(game, demo_of):
    demo, screen, keyboard, errors = demo_of(game)
    port = int(re.search(r"port (\d+)", screen.readline())[1])
    next(line for line in screen if line.startswith("#demo") and "game 1" in line)
    assert re.search(r"http\S+/login#\w{32}", next(line for line in screen if "/login#" in line))
    with Client(port, "Guest").join("#demo") as guest:
        assert "Waiting for" in guest.exchange("status")
    for typed, origin, answer in (("help", "private", "Now:"), ("!abort", "#demo", "Game over")):
        print(typed, file=keyboard, flush=True)
        assert next(line for line in screen if answer in line).startswith(origin)
    keyboard.close()
    assert demo.wait() == 0 and errors.read_text() == ""


def test_irssi_can_join_the_demo(tmp_path):
    irssi, (screen, terminal) = program("irssi"), os.openpty()
    with subprocess.Popen(
        [GM_BOT, "demo"], text=True, env=clean_environment(), stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as demo:
        port = re.search(r"port (\d+)", demo.stdout.readline())[1]
        next(line for line in demo.stdout if "game 1" in line)
        (tmp_path / "config").write_text(
            f'servers = ({{ address = "127.0.0.1"; port = "{port}"; chatnet = "demo"; autoconnect = "yes"; }});\n'
            'chatnets = { demo = { type = "IRC"; nick = "visitor"; }; };\n'
            'channels = ({ name = "#demo"; chatnet = "demo"; autojoin = "yes"; });\n'
        )
        client = subprocess.Popen(
            [irssi, f"--home={tmp_path}"],
            env={"TERM": "vt100", "HOME": str(tmp_path)},
            stdin=terminal,
            stdout=subprocess.DEVNULL,
            start_new_session=True,  # Or it would take over the terminal of whoever runs the tests.
        )
        try:
            assert any("visitor joins" in line for line in demo.stdout)
        finally:
            client.kill()
            client.wait()
            os.close(screen)
            os.close(terminal)
