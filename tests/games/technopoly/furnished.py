"""Random players seldom get far enough to own a rich Machine, so some test games start with them on the table."""

from dataclasses import replace

from gm_bot.games.technopoly import Technopoly, stock, trading, upkeep
from gm_bot.games.technopoly.cards import ABILITIES, Card
from gm_bot.games.technopoly.commands import Cancel
from gm_bot.games.technopoly.phrases import CardItem
from tests.games.technopoly.lab import add_kind

_TRAITS = [card for card in Card if card not in ABILITIES and card is not Card.FLAWED]
_CHORES = [Card.SELF_REPLICATING, Card.HIGH_MAINTENANCE, Card.FUEL_1P, Card.MYSTERIOUS]


class Furnished(Technopoly):
    """Tables with an odd number of players start in round 7, well stocked. The others start as usual."""

    def setup(self, seats, options, play):
        state = super().setup(seats, options, play)
        if seats % 2 == 0:
            return state
        board, dice = state.board, play.dice("furniture")
        board.round = 7
        fuels = [add_kind(board, "Coal", [], 0)]
        for number, card in enumerate(_CHORES):
            extra = dice.choice([trait for trait in _TRAITS if trait is not card])
            fuels.append(add_kind(board, f"Ore{number}", [card, extra], number % seats, fuels[0]))
        abilities = dice.shuffled(sorted(ABILITIES))
        for number in range(7):
            traits = dice.shuffled(_TRAITS)[:2]
            if number == 0 and Card.UNPREDICTABLE not in traits:
                traits.append(Card.UNPREDICTABLE)
            add_kind(board, f"Rig{number}", abilities[2 * number :][:2] + traits, number % seats, dice.choice(fuels))
        for seat in range(seats):
            for kind in board.kinds:
                wanted = 1 if kind.has(Card.UNIQUE) else dice.between(2, 12)
                stock.gain(board, seat, kind, stock.fitting(board, kind, wanted))
        for seat in range(seats):
            hidden = CardItem(card=state.hands[seat][0], hidden=True)
            trading.propose(state, seat, (seat + 1) % seats, [hidden], [CardItem(card=None)], "", play)
        upkeep.start_turn(board, 0)
        return state

    def waiting(self, state):
        # No prompt asks for a withdrawal, and random players answer offers before anyone can make one unasked.
        prompts = super().waiting(state)
        return [replace(prompt, moves=(*prompt.moves, Cancel)) if prompt.hidden else prompt for prompt in prompts]
