"""A review in sentences, for chat and for its page. Seats are marks, for the caller to fill in."""

from gm_bot.api import listed, who
from gm_bot.referee.records import TableRecord
from gm_bot.review.findings import Basis, KeyMove, Point, Review

_NOTABLE, _GREAT = 5, 15  # points of chance
_MOSTLY_LUCK, _SOME_LUCK = 0.6, 0.25  # as a share of the chance that the winner had to gain
_FAR_AHEAD = 75  # percent
_MOST_HANDOVERS = 3
_MOST_COMMANDS, _LONGEST_COMMAND = 3, 70
_WHY_SCORES: dict[Basis, str] = {
    "unproven": "my odds have not proved honest for this variant, these options and this many players",
    "no odds": "I have no odds for this game",
    "other rules": "the rules have changed since, so I cannot replay this game or judge its moves",
    "too long": "this game is too long to replay within a review's budget, so I judge no moves",
}


def outcome(record: TableRecord) -> str:
    winners = record.outcome.winners if record.outcome else []
    rest = listed(who(seat) for seat in range(len(record.seats)) if seat not in winners)
    won = f"{listed(map(who, winners))} {f'beat {rest}' if rest else 'drew'}" if winners else "nobody won"
    left = listed(who(number) for number, seat in enumerate(record.seats) if seat.left)
    handovers = (f"{who(each.seat)} took over from {each.former_name}" for each in record.handovers[:_MOST_HANDOVERS])
    return f"{'; '.join(filter(None, [won, *handovers, left and f'{left} left before the end']))}."


def has_scores(review: Review) -> bool:
    return any(score is not None for point in review.points for score in point.scores)


def basis(review: Review) -> str:
    if review.basis == "chances":
        return "These are chances of winning between equal players, from the whole position, secrets and all."
    shown = "These are scores, not chances" if has_scores(review) else "There are no chances or running scores"
    return f"{shown}: {_WHY_SCORES[review.basis]}."


def course(review: Review) -> str:
    """Each seat at a few evenly spaced moments."""
    points = review.points
    if not points or not (review.basis == "chances" or has_scores(review)):
        return basis(review)
    marks = [points[quarter * (len(points) - 1) // 4] for quarter in range(5)]
    seats = range(len(points[0].scores))
    if review.basis == "chances":
        rows = (f"{who(seat)} {', '.join(str(each.chances[seat]) for each in marks[:4])}%" for seat in seats)
        return f"Chances at the start and after each of the first three quarters: {'; '.join(rows)}."
    rows = (f"{who(seat)} {', '.join(figure(each, seat) for each in marks[1:])}" for seat in seats)
    return f"Scores after each quarter: {'; '.join(rows)}. No chances, since {_WHY_SCORES[review.basis]}."


def figure(point: Point, seat: int) -> str:
    return f"{point.chances[seat]}%" if point.chances else point.standings[seat] or "-"


def luck(review: Review, record: TableRecord) -> str:
    if review.basis in ("other rules", "too long"):
        return ""
    if not review.has_luck:
        return "No dice were rolled, so it was all choice."
    if not review.luck:
        return "I cannot tell luck from choice here."
    verdict = _verdict_on_luck(review, record)
    return verdict if review.basis == "chances" else f"A rough guess: {verdict[0].lower()}{verdict[1:]}"


def _verdict_on_luck(review: Review, record: TableRecord) -> str:
    winners = record.outcome.winners if record.outcome else []
    roll, is_exact = review.luckiest, review.basis == "chances"
    gain = f"{roll.gain:+}%, " if roll and is_exact else ""
    best = f" The luckiest moment was {who(roll.seat)}'s ({gain}{roll.turn})." if roll and roll.gain >= _NOTABLE else ""
    if len(winners) != 1 or any(seat.left for seat in record.seats):
        luckiest = max(range(len(review.luck)), key=review.luck.__getitem__)
        return f"Luck favoured {who(luckiest) if review.luck[luckiest] >= _NOTABLE else 'nobody much'}.{best}"
    gained, winner = review.luck[winners[0]], who(winners[0])
    share = gained / (100 - 100 / len(record.seats))
    amount = f", whose luck came to about {5 * round(gained / 5):+}%" * (is_exact and abs(gained) >= _NOTABLE)
    # What luck does not explain may be only what the odds misjudged, so choice is named only where a move shows it.
    judged = [*review.key_moves, *review.costliest]
    is_chosen = any((each.cost or 0) * (-1 if each.seat in winners else 1) > 0 for each in judged)
    if record.practice_of and is_exact and review.points[0].chances[winners[0]] >= _FAR_AHEAD:
        verdict = "The opening position did most for"
    elif share >= _MOSTLY_LUCK:
        verdict = "Luck did most for"
    elif share >= _SOME_LUCK:
        verdict = "Both luck and choice won it for" if is_chosen else "Luck helped"
    else:
        verdict = "Choice won it for" if is_chosen else "Luck does not explain the win of"
    return f"{verdict} {winner}{amount}.{best}"


def what_was_done(move: KeyMove) -> str:
    played = f"played {_quoted(move.played)}" if move.played else ""
    ending = {"": "", "timeout": "ran out of time", "leave": "resigned"}[move.ending]
    return f"{who(move.seat)} {listed(filter(None, [played, ending]))}"


def what_followed(move: KeyMove) -> str:
    before, after = figure(move.before, move.seat), figure(move.after, move.seat)
    is_still = move.ending == "leave" or before == after
    if not move.before.chances:
        luck = f", with {'good' if move.luck > 0 else 'bad'} luck" * (abs(move.luck) >= _NOTABLE)
        return "" if is_still else f"{before} to {after}{luck}"
    luck = f", {move.luck:+}% by luck" * (abs(move.luck) >= _NOTABLE)
    return f"chance {before}" if is_still else f"chance {before} to {after}{luck}"


def advice(move: KeyMove) -> str:
    if move.ending == "leave":
        return "I would have played on."
    if not move.advised:
        return "I would have done the same." if move.is_agreed else "I have no computer player to compare it with."
    instead = f"Seeing only what {who(move.seat)} saw, I would play {_quoted(move.advised)}"
    if move.cost is None:
        return f"{instead}, but cannot say which is better."
    if not move.cost:
        return f"{instead}, which is about as good."
    if move.cost < 0:
        return f"{instead}, but what was played looks better."
    # The odds have been checked, but these trials of two moves have not, so they get no figure.
    how_much = "a little " if move.cost < _NOTABLE else "much " if move.cost >= _GREAT else ""
    return f"{instead}, which looks {how_much}better."


def key_move(move: KeyMove) -> str:
    effect = what_followed(move)
    return f"{move.before.turn}: {what_was_done(move)}{f' ({effect})' if effect else ''}. {advice(move)}"


def coverage(review: Review) -> str:
    if review.weighed < review.decisions:
        return f"The budget allowed a look at {review.weighed} of {review.decisions} decisions."
    is_judged = review.basis not in ("other rules", "too long")
    return "No person made a move that I could judge." if is_judged and not review.decisions else ""


def _quoted(commands: list[str]) -> str:
    """In curly quotes, since straight ones mark a command that can be sent now."""
    shown = [each if len(each) <= _LONGEST_COMMAND else f"{each[:_LONGEST_COMMAND]}…" for each in commands]
    more = "; …" if len(shown) > _MOST_COMMANDS else ""
    return f"“{'; '.join(shown[:_MOST_COMMANDS])}{more}”"
