"""`undo`, `resign`, `yes` and `no`: what a player decides alone."""

from gm_bot.api import Refusal, Words, who
from gm_bot.referee.commands.declaration import host_command
from gm_bot.referee.play import undo as undoing
from gm_bot.referee.play.awaited import waiting_for, why_stopped
from gm_bot.referee.seating import votes
from gm_bot.referee.submission import Answer, PromptGone, Question, Submission


@host_command(
    "undo",
    "Take back your last move, if it rolled no die, showed no secret and nobody has acted on it. "
    "Against computers alone, always.",
    sayings=("back", "go back", "takeback", "revert"),
    cues=("oops", "whoops", "take back", "mistake", "wrong", "misclick", "didn't mean", "didnt mean", "undo",
          "changed mind"),
    acts=True,
    needs_seat=True,
    personal=True,
)  # fmt: skip
def undo(submission: Submission, _arguments: str) -> Answer:
    table, seat, prompt = submission.table, submission.playing_seat, submission.sender.prompt
    if stopped := why_stopped(table):
        raise Refusal(f"{stopped} Nothing was taken back.")
    if prompt is not None and prompt.partition("-")[2] != str(table.record.seats[seat].moves):
        raise PromptGone("You have moved since, so nothing was taken back.")
    with submission.change() as change:
        undoing.take_back(change, seat, submission.storage)
    submission.sender.turn = None
    return Answer()


@host_command(
    "resign",
    "Leave the game for good. I ask whether you are sure.",
    examples=("resign", "resign confirm"),
    aliases=("quit",),
    cues=("give up", "surrender", "concede", "forfeit", "i resign", "i quit"),
    acts=True,
    needs_seat=True,
    personal=True,
)
def resign(submission: Submission, arguments: str) -> Answer:
    table, seat = submission.table, submission.playing_seat
    if table.record.phase == "open":
        raise Refusal('The game has not begun, so there is nothing to resign. "leave" gives up your seat.')
    if not Words(arguments).accept("confirm", "yes"):
        consequence = table.rules.resigning if table.installed_rules else ""
        raise Question(f'{consequence} If you are sure, send "resign confirm".'.strip(), "resign confirm")
    with submission.change() as change:
        change.announce(f"{who(seat)} resigns.")
        change.leave(seat)
    return Answer()


@host_command("yes", "Agree to my last question: a suggestion, a confirmation or a vote.", personal=True)
def yes(submission: Submission, _arguments: str) -> Answer:
    table = submission.table
    key = votes.awaiting(table, submission.sender.seat)
    command = submission.sender.asked or (key and table.record.votes[key].command)
    if not command:
        raise _nothing_asked(submission)
    return Answer(later=command)


@host_command("no", "Say no to my last question.", personal=True)
def no(submission: Submission, _arguments: str) -> Answer:
    if submission.sender.asked:
        return Answer(['Nothing was done. "moves" shows what you can do.'], is_personal=True)
    key = votes.awaiting(submission.table, submission.sender.seat)
    if key is None:
        raise _nothing_asked(submission)
    with submission.change() as change:
        votes.oppose(change, submission.playing_seat, key)
    return Answer()


def _nothing_asked(submission: Submission) -> Refusal:
    table = submission.table
    now = '"moves" shows what you can do.' if table.prompts_of(submission.sender.seat) else waiting_for(table)
    return Refusal(f"I have no question open for you. {now}".strip())
