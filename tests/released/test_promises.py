import gzip
import json
import re
import time

import pytest

from gm_bot.api import Refusal
from gm_bot.engine.parser import Parser
from gm_bot.engine.registry import Registry
from gm_bot.referee.results import audit
from tests.released import interface
from tests.released.freeze import GAMES, UNRELEASED, bot_for, call, seat_players
from tests.released.interface import EXAMPLE, RELEASES, offered_by, without_examples
from tests.released.manual import Manual

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def export_of(release, game):
    return json.loads(gzip.decompress((release / f"{game}.json.gz").read_bytes()))


@each_release
def test_all_that_a_releases_docs_showed_is_still_offered(release, world):
    facts = set(interface.facts(world))
    excused = {f"{fact} (to implement)" for fact in facts}  # a method that had to be written may become optional
    assert without_examples(offered_by(release)) - facts - excused == set()
    for game, text, command in EXAMPLE.findall("\n".join(offered_by(release))):
        parser = Parser(tuple(world.registry.get(game).commands), ["ann", "bob", "cy"], 0)
        assert type(parser.parse(text)).__name__ == command


def test_nothing_is_promised_by_accident(world):
    """What the docs show is a promise. `python -m tests.released.freeze` lists it in unreleased.txt, for review."""
    added = without_examples(interface.promised(world)) - set(offered_by(RELEASES[-1]))
    assert added == set(UNRELEASED.read_text().splitlines())


def test_only_what_the_user_docs_write_as_code_is_promised(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/writing-a-game.md").write_text("A `Deck` has suits, and `rank(card)`. Send `status` or tables.")
    (tmp_path / "docs/architecture.md").write_text("`tables` and `Grid`")
    shown = ["python gm_bot.api.Deck", "python gm_bot.api.Deck.rank argument 0 card", "chat status"]
    unshown = ["python gm_bot.api.Deck.suits", "python gm_bot.api.Grid", "python gm_bot.api.Grid.rank", "chat tables"]
    assert list(filter(Manual(tmp_path).shows, shown + unshown)) == shown


@each_release
@pytest.mark.parametrize("game", GAMES)
def test_a_releases_exports_still_verify(release, game):
    record = audit.GameRecord.model_validate(export_of(release, game))
    rules = Registry.installed().get(game)
    verdict = audit.verify(record, rules)
    assert not (verdict.failed or verdict.unchecked) and len(verdict.passed) == 3  # none touches a corrected rule


def test_a_new_revision_excuses_a_different_ruling_but_not_a_crash():
    record = audit.GameRecord.model_validate(export_of(RELEASES[0], "simcapitalism"))

    def verdict_if_every_move_raises(error):
        class Corrected(type(Registry.installed().get("simcapitalism"))):
            revision = record.revision + 1

            def apply(self, state, seat, move, play):
                raise error

        return audit.verify(record, Corrected())

    refused, crashed = verdict_if_every_move_raises(Refusal("No.")), verdict_if_every_move_raises(KeyError())
    assert refused.unchecked and not refused.failed and "the rules fail at move 1" in crashed.failed[0]


@each_release
def test_a_releases_database_opens_whole_and_its_live_games_play_out(release, ngircd, tmp_path):
    expected = json.loads((release / "expected.json").read_text())
    bot = bot_for(ngircd, tmp_path, irc__trust_hostmask=True)  # both players have reconnected, and one code was noted
    bot.database.parent.mkdir()
    bot.database.write_bytes(gzip.decompress((release / "gm.sqlite3.gz").read_bytes()))
    with bot:
        party = seat_players(ngircd, bot)
        ann = party.clients["ann"]
        ann.catch_up()
        assert re.findall(r"\d+", ann.exchange("stats")) == re.findall(r"\d+", expected["stats"])
        if release != RELEASES[0]:  # which had neither bans nor seat links
            assert expected["bans"] in ann.exchange("admin bans")
            assert str(call(bot, "/api/seat", key=expected["seat_token"])["id"]) in expected["live"]
        assert "yours again" in ann.exchange(f"rejoin {expected['code']}")
        for game_id, game in enumerate(GAMES, 1):
            assert json.loads(bot.run("export", game_id).stdout).items() >= export_of(release, game).items()
        for game_id, turn in expected["live"].items():
            assert party.game(int(game_id))[1].turn == turn
            party.play(game_id=int(game_id))
            party.verify(int(game_id))
        if "tournament" in expected:
            finish_the_tournament(party, expected)
        assert "ERROR" not in bot.log


def finish_the_tournament(party, expected):
    bot, (ann, bob), game = party.bot, party.clients.values(), expected["tournament"]["games"][-1]
    assert call(bot, "/api/tournaments/cup").items() >= expected["tournament"].items()
    key = call(bot, "/api/login", {"code": expected["member_code"]})["key"]
    assert call(bot, f"/api/seat?game={game}", key=key)["talk"] == expected["talk"]
    assert "18 days left" in bob.exchange("holiday") or time.time() > party.game(game)[0].opened_at + 364 * 86400
    for client in (ann, bob):
        client.exchange(f"game {game} resign confirm")
    ann.expect_public("won by ann and sam")
    party.verify(game)
