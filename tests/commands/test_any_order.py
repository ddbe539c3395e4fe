"""Several members at several tables say anything in any order, and each line does only what its sender meant.

STEPS=2500 SEEDS=8 runs it for longer.
"""

import os
import re
from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from gm_bot.api._text import fill_names
from gm_bot.referee.events import Kind
from gm_bot.referee.seating import votes

STEPS, SEEDS = int(os.environ.get("STEPS", 300)), int(os.environ.get("SEEDS", 2))
_SECRET = re.compile(r'(?i): cash \d|you (buy|bid) \d|your hand|"rejoin \w{10}"|/seat#|gm-\w{24}')


def vote_on(table, key):
    return votes.is_open(table, key) and str(table.record.votes[key])


@dataclass
class Meant:
    table: int
    kind: str  # "move", "resign", or a vote's command


class Player:
    def __init__(self, user):
        self.user, self.code, self.asked = user, None, None
        self.seats = {}  # by table


class Evening:
    def __init__(self, world, rng):
        self.world, self.rng, self.done, self.strangers = world, rng, Counter(), []
        self.players = [
            Player(world.enter(name, account=name * (name < "c") or None)) for name in ("ann", "bob", "cy", "dee")
        ]
        self.listen()

    def listen(self):
        """What was last put to each player is taken from the referee's events, and from what they are sent."""

        def hear(change):
            table = change.table
            for player in self.players if change.is_new else ():
                if (seat := table.seat_named(player.user.nick)) is not None:
                    player.seats[table.record.id] = seat
            for event in change.events:
                is_vote = event.kind is Kind.QUESTION
                asked = votes.awaited(table, event.prompt) if is_vote else []
                asked = [table.prompts[event.prompt].seat] if event.kind is Kind.PROMPT else asked
                for player in self.players:
                    if player.seats.get(table.record.id) in asked:
                        player.asked = Meant(table.record.id, event.prompt if is_vote else "move")

        self.world.referee.keeper.listeners.append(hear)

    def live(self, player):
        return [
            table
            for number, seat in player.seats.items()
            if (table := self.world.table(number)) and table.is_playing(seat)
        ]

    def positions(self):
        return {
            table.record.id: {
                "move": [seat.moves for seat in table.record.seats],
                "resign": [seat.left for seat in table.record.seats],
                "pause": (table.record.paused, vote_on(table, "pause")),
                "abort": (table.record.phase == "aborted", vote_on(table, "abort")),
            }
            for table in self.world.referee.tables
        }

    def send(self, player, line, meant):
        """Returns the answer, and whether anything was carried out."""
        before, player.asked = self.positions(), None
        answer = player.user.send(line)
        changed = {
            (number, kind)
            for number, after in self.positions().items()
            for kind in after
            if number in before and after[kind] != before[number][kind]
        }
        table = meant and self.world.table(meant.table)  # one that has begun again with house rules is gone
        is_over = meant and not (table and table.record.is_live)  # which clears its votes
        assert {number for number, _ in changed} <= {meant and meant.table}, (line, meant, answer)
        kinds = {kind for _, kind in changed} - ({"pause", "abort"} if is_over else set())
        assert kinds <= {meant and meant.kind}, (line, meant, answer)
        self.done[line if line in ("yes", "no") else "other", meant and meant.kind] += bool(changed)
        return answer, bool(changed)

    def at(self, player, table, command, kind):
        """Half the time the table is not named until the bot asks."""
        meant = Meant(table.record.id, kind)
        answer, _ = self.send(player, self.rng.choice([command, f"game {meant.table} {command}"]), meant)
        if "Which?" in answer:
            answer, _ = self.send(player, str(meant.table), meant)
        if "If you are sure" in answer:
            player.asked = meant

    def open_a_table(self, player):
        others = self.rng.sample([each for each in self.players if each is not player], self.rng.choice([1, 2]))
        game = self.rng.choice(["simcapitalism", "simcapitalism", "startups", "startups", "technopoly"])
        self.send(player, f"start {game} {' '.join(each.user.nick for each in others)} pace=off", None)

    def order(self, player, table):
        choices = table.match.choices_of(player.seats[table.record.id])
        if table.is_running and choices:
            command = fill_names(self.rng.choice(choices).command, table.record.name_of)
            self.at(player, table, command, "move")

    def answer(self, player):
        word, meant = self.rng.choice(["yes", "yes", "no"]), player.asked
        if meant is None:  # then it can only be for a game's own question, and only if there is just one
            asking = [table for table in self.live(player) if self.is_asking(player, table)]
            meant = Meant(asking[0].record.id, "move") if len(asking) == 1 else None
        table = meant and self.world.table(meant.table)
        is_owed = bool(table) and word == "yes" and table.is_playing(player.seats[meant.table])
        is_owed = (
            is_owed
            and meant.kind in ("pause", "abort")
            and votes.is_open(table, meant.kind)
            and not table.record.paused
        )
        answer, was_done = self.send(player, word, meant)
        assert was_done or not is_owed, (meant, answer)
        if "There is a vote" in answer or "answers no open question" in answer or "Did you mean" in answer:
            self.send(player, "stats", None)
        elif "If you are sure" in answer:
            player.asked = meant

    def is_asking(self, player, table):
        commands = {each.command.split()[0] for each in table.match.choices_of(player.seats[table.record.id])}
        return table.is_running and table.record.game != "simcapitalism" and bool(commands & {"buy", "accept"})

    def reconnect(self, player):
        """A stranger with the same nick and address may come first, and tries everything."""
        user, world = player.user, self.world
        code = [player.code, *re.findall(r'"rejoin (\w{10})"', " ".join(user.private))][-1]
        user.quit()
        if self.rng.random() < 0.7:
            stranger = world.enter(user.nick, address=user.address)
            secret_tables = [table.record.id for table in self.live(player) if table.has_secrets]
            for line in (
                "rejoin",
                "notify on",
                "me",
                "my games",
                *(
                    f"game {n} {each}"
                    for n in secret_tables
                    for each in ("status", "history", "hint", "seat", "resign confirm", "yes")
                ),
            ):
                self.send(Player(stranger), line, None)
            assert not _SECRET.search(" ".join(stranger.private)), stranger.private
            self.strangers.append(stranger)
            stranger.quit()
        player.user, player.code = world.enter(user.nick, account=user.account, address=user.address), code
        self.send(player, f"rejoin {code}" if code and not user.account else "stats", None)

    def step(self):
        player, world, roll = self.rng.choice(self.players), self.world, self.rng.random()
        tables = self.live(player)
        table = self.rng.choice(tables) if tables else None
        if table is None or (len(tables) < 3 and roll < 0.05):
            self.open_a_table(player)
        elif roll < 0.45:
            self.order(player, table)
        elif roll < 0.72:
            self.answer(player)
        elif roll < 0.76:
            self.at(player, table, "resign", "resign")
        elif roll < 0.86:
            command = "resume" if table.record.paused else self.rng.choice(["pause", "pause", "abort"])
            self.at(player, table, command, "pause" if command == "resume" else command)
        elif roll < 0.90:
            self.send(player, self.rng.choice(["stats", "tables", "help", "me"]), None)
        elif roll < 0.93:
            player.user.rename(player.user.nick[:3].rstrip("0123456789") + str(self.rng.randrange(100)))
        elif roll < 0.98:
            self.reconnect(player)
        else:
            world.wait(2)
            world.restart(after=self.rng.choice([0, 30]))
            self.listen()
            world.wait(6)
        world.wait(self.rng.choice([0, 11]), step=11)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.timeout(3600)
def test_no_line_is_carried_out_for_another_table_or_question_and_no_stranger_gets_a_secret(make_world, seed):
    world = make_world(web={"enabled": True}, table_settings={"tables_per_channel": 50})
    evening = Evening(world, Random(seed))
    for _ in range(STEPS):
        evening.step()
    assert not any(_SECRET.search(line) for each in evening.strangers for line in each.private)
    assert evening.done["other", "move"] and evening.done["yes", "pause"] + evening.done["yes", "abort"]
