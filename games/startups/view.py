"""What a seat or a spectator sees."""

from gm_bot.games.startups.state import State


class View(State):
    seat: int | None  # None for a spectator
