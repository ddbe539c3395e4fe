"""Holds one Swiss tournament after another, for players in chat and for members who have only a browser."""

import itertools
import string
from dataclasses import dataclass

from tests.support.soak.people import Browser
from tests.support.soak.table import Plan, SoakTable


@dataclass(frozen=True)
class CupPlan(Plan):
    members: tuple[str, ...] = ()  # whom the first of the people invites; the first of these is the organiser
    rounds: int = 3


class SoakCups(SoakTable):
    def __init__(self, plan, crowd, chaos, web_port, rng):
        super().__init__(plan, crowd, chaos, web_port, rng)
        self.rounds = {}  # by game: the name of its tournament, and the round that was on when the table appeared
        self.pages = {}  # by name: each tournament's JSON, once all is over
        self._names = (f"cup{number}" for number in itertools.count(1))
        self._seats = {}  # by name: the latest of each player in chat
        self._invite_the_members()

    def read_the_pages(self):
        for name in {self.rounds[number][0] for number in self.games}:
            self.pages[name] = Browser(self._web_port).call("", f"/api/tournaments/{name}")

    def _invite_the_members(self):
        """An invitation needs an open table, which everyone then leaves. Their keys must last the whole run."""
        plan, keys = self.plan, self._crowd.keys
        self._opener.exchange(f"{plan.channel} start {plan.game}")
        for name in plan.members:
            token = self._opener.ask(f"invite {name} web", "/login#").partition("/login#")[2].split()[0]
            (browser := Browser(self._web_port)).sign_in(token)
            keys[name] = browser.key
            self._chaos.restores.lost_games.add(self._order(name, "leave")["game"])
        self._opener.exchange("leave")

    def _order(self, name, text):
        if name in self._crowd.players:
            return self._crowd.players[name].order(text)
        return Browser(self._web_port, self._crowd.keys[name]).order(text)

    def _look(self, saved):
        live = super()._look(saved)
        for record in (game.record for game in live):
            self._seats |= {owner.name: seat for seat in record.seats if (owner := self._crowd.owner(seat))}
            if record.id not in self.rounds:  # the round cannot end before this thread has played in it
                cup = saved.tournament(record.tournament)
                self.rounds[record.id] = cup.name, cup.round
        return live

    def _is_done(self, saved, live):
        return super()._is_done(saved, live) and not saved.tournament().is_live

    def _arrange(self, saved):
        plan, cup, organiser = self.plan, saved.tournament(), self.plan.members[0]
        if not (cup and cup.is_live):
            terms = f"rounds={plan.rounds} seats={self._rng.choice((2, 3))} pace=brisk {plan.options}"
            return self._order(organiser, f"tournament new {next(self._names)} {plan.game} {terms}")
        if cup.state != "open":
            return False
        entered = {each.name.rstrip(string.digits) for each in cup.entrants.values()}
        name = next((each for each in (*plan.people, *plan.members) if each not in entered), None)
        if name is None:
            return self._order(organiser, f"tournament start {cup.name}")
        if seat := self._seats.get(name):  # under a new nick they would enter as someone else
            player = self._crowd.players[name]
            is_unknown = saved.member(seat).name != player.nick or player.is_doubted
            if is_unknown and (code := player.secret_among(saved.code_hashes(seat))):
                return player.rejoin(code)
        return self._order(name, f"tournament join {cup.name}")
