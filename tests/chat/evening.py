"""The `evening` benchmark on the frozen clock: tables of people who think, on a server with InspIRCd's stock limits."""

import itertools
import time
from dataclasses import dataclass, field
from random import Random

from gm_bot.api._text import fill_names, unstyled
from gm_bot.commands.speaker import Message, Speaker
from gm_bot.engine.players import player_named
from gm_bot.web.feeds import Feeds
from gm_bot.web.front_end import Receipt, WebFrontEnd
from gm_bot.web.guards import TimeShare
from tests.support.scripted_server import FAMILIES

PLAYERS = {"simcapitalism": 3, "technopoly": 3, "startups": 3, "cities": 3, "titanomachia": 2}
STEP = 0.5


@dataclass
class Waits:
    in_chat: list = field(default_factory=list)
    in_browsers: list = field(default_factory=list)
    for_prompts: list = field(default_factory=list)


def letters(text):
    return "".join(filter(str.isalnum, unstyled(text)))


class Player:
    """Waits to be asked, thinks, and moves as `cpu` would."""

    def __init__(self, world, user, table, pages, waits):
        self.world, self.user, self.table, self.pages, self.waits = world, user, table, pages, waits
        self.seat, self.rng = table.seat_named(user.nick), Random(user.nick)
        self.came_up = self.moves_at = self.sent = None

    def act(self):
        now, clocks = time.monotonic(), [each for each in self.table.record.clocks.values() if each.seat == self.seat]
        if self.pages:
            self.pages.visit(self.table, self.seat, "", {each.serial for each in clocks}, in_view=True)
        if self.sent:
            self._look_for_receipt()
        elif self.moves_at is None:
            self.came_up = (self.came_up or now) if clocks else None
            if self.came_up and all(each.deadline for each in clocks):  # a clock runs once its prompt has arrived
                self.waits.for_prompts.append(now - self.came_up)
                self.came_up, self.moves_at = None, now + self.rng.uniform(5, 15)
        elif now >= self.moves_at:
            self.moves_at = None
            for prompt in self.table.prompts_of(self.seat)[:1]:
                move = player_named(self.table.rules, "cpu")(self.table.match.view(self.seat), prompt, self.rng)
                self._move(fill_names(move, self.table.record.name_of))

    def leave(self):
        """A wait that has not ended counts for as long as it has lasted."""
        self.waits.for_prompts += [time.monotonic() - self.came_up] if self.came_up else []
        self.waits.in_chat += [time.monotonic() - self.sent[0]] if self.sent else []

    def _move(self, text):
        world, record, is_secret = self.world, self.table.record, self.table.rules.has_secrets
        entries, heard = record.entries, len(world.said)
        if self.pages:
            member = world.referee.members.get(record.seats[self.seat].member)
            world.chat.router.run(
                Speaker(member, "link", "", "", seat_link=self.table), Message(text, origin=Receipt())
            )
            self.waits.in_browsers += [0] * (self.table.record.entries > entries)
            return
        self.user.send(text) if is_secret else self.user.say(f"!{text}", record.channel)
        for stored in world.storage.latest_entries(record.id, self.table.record.entries, 30):
            if stored.number >= entries and stored.entry.action and stored.entry.action.seat == self.seat:
                own = [text for seat, text in stored.entry.lines if seat == self.seat and is_secret]
                words = next(iter(own + [text for seat, text in stored.entry.lines if seat is None]), "")
                self.sent = time.monotonic(), heard, letters(fill_names(words, record.name_of))[:20]
                self._look_for_receipt()
                return

    def _look_for_receipt(self):
        at, heard, words = self.sent
        places = (self.user.nick, self.table.record.channel)
        if any(words in letters(text) for target, text in self.world.said[heard:] if target in places):
            self.waits.in_chat.append(time.monotonic() - at)
            self.sent = None


def evening(make_world, tables, seconds, in_browsers=lambda number: number % 2 == 0):
    games = dict(zip((f"#t{number}" for number in range(tables)), itertools.cycle(PLAYERS)))
    world, waits = make_world(paced=True, channels=list(games), limits=FAMILIES["inspircd"]), Waits()
    pages, players = WebFrontEnd(world.bot.site.reception, Feeds(TimeShare()), Feeds(TimeShare())), []
    world.referee.keeper.front_ends.append(pages)
    world.wait(40, step=2)
    for channel, game in games.items():
        party = world.enter(*[nick + channel[1:] for nick in ("ann", "bob", "cy")[: PLAYERS[game]]], channel=channel)
        party[0].say(f"!start {game} {' '.join(each.nick for each in party)} pace=daily", channel)
        for user in party:
            players.append(Player(world, user, world.table(channel), in_browsers(len(players)) and pages, waits))
    while world.chat.outbox.urgent:
        world.wait(4, step=4)
    world.wait(5, step=5)
    for _ in range(round(seconds / STEP)):
        for player in players:
            player.act()
        world.wait(STEP, step=STEP)
    for player in players:
        player.leave()
    return world, waits
