"""The host commands that are about one table."""

from gm_bot.referee.commands import advice, pausing, reports, seat, waiting
from gm_bot.referee.commands.declaration import Catalogue, HostCommand, declared_in
from gm_bot.referee.submission import Answer, Submission

TableCommand = HostCommand[Submission, Answer]
TABLE_COMMANDS: Catalogue[Submission, Answer] = Catalogue(declared_in(reports, advice, seat, pausing, waiting))
NEVER_GUESSED = frozenset({"resign", "quit", "leave", "abort"})  # they give a game up


def run_host_command(command: TableCommand, submission: Submission, arguments: str, later: str) -> Answer:
    answer = command.run(submission, arguments)
    answer.later = "; ".join(filter(None, [answer.later, later.strip()]))
    return answer
