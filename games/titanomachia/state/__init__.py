"""What is stored. Field names are fixed by stored games."""

from gm_bot.games.titanomachia.state.models import Blow, Draft, Ending, Harm, Phase, Position, State, Verdict
from gm_bot.games.titanomachia.state.options import VARIANTS, TitanOptions

__all__ = ["VARIANTS", "Blow", "Draft", "Ending", "Harm", "Phase", "Position", "State", "TitanOptions", "Verdict"]
