"""What players can send, and which uses of each move are legal now."""

from gm_bot.games.startups.commands.deals import Accept, Buyout, Counter, Reject, Swap, Takeover
from gm_bot.games.startups.commands.queries import Board, Holdings, Info, ListHires, ListTakeovers
from gm_bot.games.startups.commands.turns import Buy, Done, Hire, HireInField, No, Pass, Roll, Yes

COMMANDS = (
    Roll, Buy, Pass, HireInField, Hire, ListHires, Takeover, ListTakeovers, Counter, Swap, Buyout, Accept, Reject, Done,
    Board, Info, Holdings, Yes, No,
)  # fmt: skip
