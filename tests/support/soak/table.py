"""Plays one game over and over, with talk, and notes what was sent and when each thing was seen."""

import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from time import perf_counter

from gm_bot.api._text import fill_names
from gm_bot.engine.match import Action, is_demanded
from gm_bot.engine.parser import Parser
from gm_bot.engine.players import player_named
from tests.support.soak.people import Browser
from tests.support.soak.saved import SavedGames
from tests.support.soak.talk import new_remark

_POLL_SECONDS = 0.02
_STUCK_SECONDS = 150
_SIT_OUT_CHANCE = 0.005
_UNDO_CHANCE = 0.08
_TALK_CHANCE = 0.08
_LONGEST_SAT_OUT = 120  # of the bot's seconds


@dataclass(frozen=True)
class Plan:
    game: str
    channel: str
    people: tuple[str, ...]  # the first opens the table
    options: str = ""
    guest: str = ""
    in_browser: str = ""  # one of the people


@dataclass
class GameNotes:
    absent_at: float  # when the game was last seen not to exist
    lacked: dict[int, float] = field(default_factory=dict)  # by length: when the journal was last seen that short
    reached: dict[int, float] = field(default_factory=dict)  # and when it was first seen that long
    attempts: dict[int, list] = field(default_factory=lambda: defaultdict(list))  # by seat: action, and its receipt
    browsers: dict[int, Browser] = field(default_factory=dict)  # by seat
    out_of_reach: list = field(default_factory=list)  # a seat, and when its owner was seen without its nick
    talk: list = field(default_factory=list)  # of `Said`
    over_at: float = float("inf")


class SoakTable:
    def __init__(self, plan, crowd, chaos, web_port, rng):
        self.plan, self._crowd, self._chaos, self._web_port, self._rng = plan, crowd, chaos, web_port, rng
        self.games = {}  # `GameNotes`, by the game's number
        self.busy = threading.Lock()  # a restore holds it, since it changes the database and the notes
        self.is_sitting_out = False
        self.has_sat_out = False  # with the clock running
        self._opener = crowd.players[plan.people[0]]
        self._sat_out = (0, "")  # the game and the key of a prompt that is being left to run out
        self._to_repeat = {}  # by game: a seat, and the remark that its browser is to send a second time
        self._looked_at = self._news_at = perf_counter()

    def play(self, called_off):
        """Until the faults are over, and the last game has ended."""
        with SavedGames(self._chaos.bot.database) as saved:
            while not called_off.is_set():
                with self.busy:
                    is_calm, live = self._chaos.is_over.is_set(), self._look(saved)
                    is_done = is_calm and self._is_done(saved, live)
                    has_acted = self._chaos.is_up and not is_done and self._act(saved, live)
                if is_done:
                    self._opener.order("tables")  # a "start" may still be on its way
                    if not (live := self._look(saved)):
                        return
                assert perf_counter() - self._news_at < _STUCK_SECONDS, (
                    f"{self.plan} is stuck: {[game.record for game in live]} {self._opener.raw[-8:]} "
                    f"{[self._crowd.players[name].private[-4:] for name in self.plan.people]}"
                )
                if not has_acted:
                    time.sleep(_POLL_SECONDS)

    def has_heard_the_end(self):
        lines = self._crowd.thieves[self.plan.channel].heard(max(self.games[max(self.games)].lacked.values()))
        return any("Game over" in text for _, text in lines)

    def _is_done(self, _saved, live):
        return bool(self.games) and not live

    def _look(self, saved):
        before, live = perf_counter(), saved.live(self.plan)
        after = perf_counter()
        for record in (game.record for game in live):
            notes = self.games.get(record.id) or self.games.setdefault(record.id, GameNotes(self._looked_at))
            if record.entries not in notes.reached:
                notes.reached[record.entries] = self._news_at = after
            notes.lacked[record.entries] = before
            for number, seat in enumerate(record.seats if record.has_begun else ()):
                owner = self._crowd.owner(seat)
                key = self._crowd.keys.get(seat.name)
                if key or seat.guest or (owner and owner.name == self.plan.in_browser):
                    notes.browsers.setdefault(number, Browser(self._web_port, key))
                elif owner and (seat.name != owner.nick or owner.is_doubted):
                    notes.out_of_reach.append((number, after))
        for number in self.games.keys() - {game.record.id for game in live}:
            self.games[number].over_at = min(self.games[number].over_at, after)
        self._looked_at = before
        return live

    def _act(self, saved, live):
        """Returns whether there was anything to do."""
        if not live:
            return self._arrange(saved)
        number, key = self._sat_out
        self.is_sitting_out = any(game.record.id == number and key in game.record.clocks for game in live)
        return any([self._act_at(saved, game) for game in live])  # noqa: C419, since each table must have its turn

    def _arrange(self, _saved):
        return self._opener.order(f"{self.plan.channel} start {self.plan.game}")

    def _act_at(self, saved, game):
        plan, record = self.plan, game.record
        for seat in record.seats:
            owner = self._crowd.owner(seat)
            is_unknown = owner and (seat.name != owner.nick or owner.is_doubted)
            if is_unknown and (code := owner.secret_among(saved.code_hashes(seat))):
                self._crowd.codes_asked_for += seat.name == owner.nick
                return owner.rejoin(code)
        if record.phase == "open":
            if plan.guest and not any(seat.guest for seat in record.seats):
                return self._opener.order(f"game {record.id} invite {plan.guest} web")
            others = " ".join(self._crowd.players[name].nick for name in plan.people[1:])
            return self._opener.order(f"game {record.id} start {others} {plan.options} pace=brisk")
        prompt = self._next_prompt(game)
        if prompt is None:
            return False
        self._talk(saved, record, prompt.seat)
        return self._answer(saved, game, prompt)

    def _talk(self, saved, record, number):
        """A browser sends each remark again later as the same request, which must not store it again."""
        notes = self.games[record.id]
        if record.id in self._to_repeat:
            number, said = self._to_repeat.pop(record.id)
        elif self._rng.random() < _TALK_CHANCE and (said := new_remark(record, notes, number, self._rng)):
            notes.talk.append(said)
            if number in notes.browsers:
                self._to_repeat[record.id] = number, said
        else:
            return
        if number in notes.browsers:
            said.is_acknowledged |= bool(self._send_by_browser(saved, record, number, said.command, said.word))
        else:
            said.is_acknowledged = self._crowd.owner(record.seats[number]).remark(f"game {record.id} {said.command}")

    def _next_prompt(self, game):
        record, match = game.record, game.match
        number, key = self._sat_out
        idle = match.prompts[key].seat if number == record.id and key in match.prompts else None
        self.has_sat_out |= idle is not None and record.clocks[key].deadline is not None
        prompts = [p for p in match.prompts.values() if not record.seats[p.seat].computer and p.seat != idle]
        if not prompts:
            return None
        prompt = match.prompts_of(self._rng.choice([p for p in prompts if not is_demanded(p)] or prompts).seat)[0]
        may_sit_out = not (self.is_sitting_out or record.seats[prompt.seat].missed or self._chaos.is_over.is_set())
        is_wanted = not self.has_sat_out or self._rng.random() < _SIT_OUT_CHANCE
        if may_sit_out and is_wanted and prompt.seconds <= _LONGEST_SAT_OUT:
            self._sat_out = record.id, next(key for key, each in match.prompts.items() if each is prompt)
            self.is_sitting_out = True
            return None
        return prompt

    def _answer(self, saved, game, prompt):
        record, match, number = game.record, game.match, prompt.seat
        text = fill_names(player_named(match.rules, "cpu")(match.view(number), prompt, self._rng), record.name_of)
        move = Parser(tuple(match.rules.commands), [seat.name for seat in record.seats], number).parse(text)
        orders = [(text, Action.of_move(number, move))]
        if self._rng.random() < _UNDO_CHANCE:
            orders.append(("undo", Action(kind="undo", seat=number)))
        owner = self._crowd.owner(record.seats[number])
        for text, action in orders:
            if number not in self.games[record.id].browsers:
                receipt = owner.order(f"game {record.id} {text}", may_be_refused=text == "undo")
            elif (receipt := self._send_by_browser(saved, record, number, text)) is None:
                break
            self.games[record.id].attempts[number].append((action, receipt))
        return True

    def _send_by_browser(self, saved, record, number, text, request=None):
        """Returns whether it was acknowledged, or None if it could not be sent yet."""
        seat = record.seats[number]
        browser = self.games[record.id].browsers[number]
        owner = self._crowd.owner(seat)
        sent_to, game = owner or self._opener, "" if owner else f"?game={record.id}"
        token = owner.secret_among(seat.token_hashes) if owner else browser.key
        if (
            token is None
            and seat.guest
            and (link := sent_to.secret_among({*saved.link_hashes(seat)} - browser.refused))
        ):
            browser.sign_in(link)
        elif token is None:  # a link is not stored, so a fault can lose it
            sent_to.order(f"game {record.id} " + (f"invite {seat.name} web" if seat.guest else "seat"))
        elif state := browser.call(token, f"/api/seat{game}"):
            assert (state["id"], state["seat"]) == (record.id, number), "a token opened the wrong seat"
            fields = {"prompt": state["prompts"][0]["id"] if state["prompts"] else None, "request": request}
            if browser.is_a_members:
                return browser.order(f"game {record.id} {text}", **fields) is not None
            return browser.call(token, f"/api/seat/commands{game}", {"text": text, **fields}) is not None
        return None
