"""How much a Titan stands to lose on a square, this round and early in the next, less what it could do in return."""

from collections.abc import Sequence

from gm_bot.games.titanomachia.players.threats import Stacks, Threat
from gm_bot.games.titanomachia.players.weights import Weights
from gm_bot.games.titanomachia.rules.board import rival_of
from gm_bot.games.titanomachia.state.battlefield import Titan
from gm_bot.games.titanomachia.view import View


class Danger:
    """Compares several shieldings of one Titan."""

    def __init__(self, view: View, titan: Titan, shieldings: Sequence[Stacks], weights: Weights) -> None:
        options, enemies = view.options, view.field.crewed(rival_of(titan.seat))
        last_round = view.round == view.rounds
        times = {False: weights.danger_now} | ({} if last_round else {True: weights.danger_next})
        self._own_weight = 0.0 if last_round else weights.threat_next
        self._theirs = [
            [
                (weight, enemy.core, Threat(enemy, stacks, options, next_round=later))
                for enemy in enemies
                for later, weight in times.items()
            ]
            for stacks in shieldings
        ]
        spent = titan.model_copy(update={"ap": 0, "targets": ()})  # so that spending does not seem to weaken it
        self._own = [(enemy.core, Threat(spent, enemy.stacks, options, next_round=True)) for enemy in enemies]

    def losses_on(self, core: str) -> list[float]:
        """The loss to expect there under each shielding."""
        gain = self._own_weight * max([threat.loss(core, enemy) for enemy, threat in self._own], default=0)
        return [
            sum([weight * threat.loss(enemy, core) for weight, enemy, threat in threats]) - gain
            for threats in self._theirs
        ]
