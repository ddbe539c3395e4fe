"""What is stored. Field names are fixed by stored games."""

from gm_bot.games.titanomachia.state.models import Draft, Ending, Phase, State, Verdict
from gm_bot.games.titanomachia.state.options import TitanOptions

__all__ = ["Draft", "Ending", "Phase", "State", "TitanOptions", "Verdict"]
