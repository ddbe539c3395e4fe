"""What players can send, and which uses of each move are legal now."""

from gm_bot.games.cities.commands.queries import ListSites, ListTrades, Roll, ShowBoard
from gm_bot.games.cities.commands.trading import Accept, Later, Reject, Trade, Withdraw
from gm_bot.games.cities.commands.turns import Build, Done, Pick, PickDice, Place

_MOVES = (Place, Pick, PickDice, Build, Trade, Accept, Reject, Withdraw, Later, Done)
COMMANDS = (*_MOVES, ListSites, ListTrades, ShowBoard, Roll)
