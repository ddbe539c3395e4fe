"""A legal move, with what a prompt needs in order to advise it."""

from dataclasses import dataclass

from gm_bot.api import LegalMove


@dataclass(frozen=True, slots=True, kw_only=True)
class Choice(LegalMove):
    advice: str = ""  # what it achieves, for the few that a prompt should offer
    wounds: int = 0  # of a shot: to the enemy, less those to one's own side
    ending: str = ""  # how it would or may end the game
    loses: bool = False

    @property
    def titan(self) -> int | None:
        return int(self.command[0]) if self.command[0].isdecimal() else None

    @property
    def verb(self) -> str:
        return self.command.split()[1 if self.titan else 0]
