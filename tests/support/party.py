"""People at a table on a real server, with the real bot."""

import json
from random import Random

from gm_bot.api._text import fill_names
from gm_bot.engine.players import player_named
from tests.support.bot import Oracle
from tests.support.client import Client


class Party:
    """Each game has fresh, secret dice, so a test steers by the state that it finds."""

    channel = "#table"

    def __init__(self, server, bot):
        self.server, self.bot, self.clients = server, bot, {}
        self._oracle, self._rng = Oracle(bot.database), Random(0)

    def enter(self, *nicks):
        """Clients who have joined the channel."""
        for nick in nicks:
            self.clients[nick] = Client(self.server.port, nick).join(self.channel)
        return [self.clients[nick] for nick in nicks]

    def game(self, game_id=1):
        """The table's record and its match, as saved: `match.state`, `.prompts`, `.view(seat)`, `.result`."""
        return self._oracle.game(game_id)

    def play(self, choose=None, until=None, game_id=1):
        """Answer prompts over IRC until the game ends or `until(match)`, and return the match.

        `choose(match, prompt)` gives a command, naming seats with `who`, or None to let the computer player choose.
        """
        for _ in range(20_000):
            record, match = self.game(game_id)
            if match.result or (until and until(match)):
                return match
            awaited = [prompt for prompt in match.prompts.values() if not record.seats[prompt.seat].computer]
            if not awaited:
                next(iter(self.clients.values())).catch_up()
                continue
            prompt = match.prompts_of(min(awaited, key=lambda each: not (each.provoked or each.hidden)).seat)[0]
            text = (choose and choose(match, prompt)) or player_named(match.rules, "cpu")(
                match.view(prompt.seat), prompt, self._rng
            )
            client = self.clients[record.name_of(prompt.seat)]
            answer = client.exchange(line := f"game {record.id} {fill_names(text, record.name_of)}")
            if "If you are sure" in answer:  # the marker that ends an exchange has ended that question too
                client.say(client.bot, line)
                answer = client.exchange("yes")
            assert answer, f'"{text}" got no answer'
            if not any(seat.computer for seat in record.seats) and "again" not in answer:
                assert self.game(game_id)[0].entries > record.entries, f'"{text}" was refused: {answer}'
        raise AssertionError("the game does not end")

    def verify(self, game_id=1):
        """Export the finished game, audit the file, and return the record."""
        exported = self.bot.run("export", game_id)
        file = self.bot.folder / f"game-{game_id}.json"
        file.write_text(exported.stdout)
        verdict = self.bot.run("verify", file)
        assert f"Game {game_id} is verified." in verdict.stdout, exported.stderr + verdict.stdout + verdict.stderr
        return json.loads(exported.stdout)
