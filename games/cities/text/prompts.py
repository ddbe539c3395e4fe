"""What a seat is asked, what a time-out would do, and the cure that ends a refusal."""

from collections.abc import Iterable, Sequence

from gm_bot.api import LegalMove, Prompt, suggested, who
from gm_bot.games.cities.choices import choices, first_link, is_time_to_save
from gm_bot.games.cities.rules import decisions, ending, income, setup
from gm_bot.games.cities.rules.board import Board
from gm_bot.games.cities.rules.numbers import COST, GOLD_TO_WIN
from gm_bot.games.cities.rules.odds import READINGS, city_odds, ranked
from gm_bot.games.cities.rules.plans import next_city
from gm_bot.games.cities.rules.routes import own_offers
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text.names import a_roll, gains, odds_named, quoted, rolls


def ask(state: State, prompt: Prompt) -> str:
    moves, seat = choices(state, prompt), prompt.seat
    match prompt.decision:
        case decisions.PLACE:
            where = odds_of_sites(state.board, setup.first_city_sites(state))
            return f"{rolls(state)}: your free city can go on {where}. {_try(moves[:1])}"
        case decisions.PICK:
            picks = moves[: len(income.assignments(state.dice))]
            return f"{rolls(state)}: {' or '.join(_pick(state, move) for move in picks)}."
        case decisions.BUILD:
            return f"{who(seat)}, you have {state.gold[seat]} gold. {_building(state, moves)}"
        case decisions.ANSWER:
            share = decisions.offer_asked_about(state, prompt).terms.shares[seat]
            return f"{who(seat)}, {share:+} gold for you. {_try(moves[:2])}"
        case _:
            return f"{who(seat)}, your offer? {_try(_offer_or_done(moves))}"


def default(state: State, prompt: Prompt) -> str:
    match prompt.decision:
        case decisions.PLACE:
            return f"I will put your city on {setup.first_city_sites(state)[0]}."
        case decisions.PICK:
            assignment = income.richer_pick(state)
            return (
                f"I will {income.pick_command(assignment)} for you ({gains(income.payout(state.board, assignment))})."
            )
        case decisions.BUILD:
            return f"Your turn will end, and you will keep your {state.gold[prompt.seat]} gold."
        case decisions.ANSWER:
            return f"Offer {prompt.key} will close, and pay nobody."
        case _:
            lapse = ", and any that is still open will lapse" if own_offers(state, prompt.seat) else ""
            return f"You will make no more offers this round{lapse}."


def what_now(state: State, seat: int | None) -> str:
    """A seat's most pressing prompt or, if it has none, what the table is doing."""
    prompt = _own_prompt(state, seat)
    return ask(state, prompt) if prompt else _awaited(state)


def cure(state: State, seat: int) -> str:
    if not (prompt := _own_prompt(state, seat)):
        return _awaited(state)
    moves = choices(state, prompt)
    return _try(_offer_or_done(moves) if prompt.decision == decisions.TRADE else moves[:2])


def with_cure(state: State, seat: int, cause: str) -> str:
    """A refusal that already quotes something to type is left as it is."""
    return cause if '"' in cause else f"{cause} {cure(state, seat)}"


def odds_of_sites(board: Board, sites: Iterable[str]) -> str:
    (best, squares), *others = ranked(sites, lambda site: city_odds(board, site))
    rest = (f"{' '.join(alike)} ({odds.readings} in {READINGS}, {a_roll(odds.gold)})" for odds, alike in others)
    return ", ".join([f"{' '.join(squares)} (pays on {odds_named(best)})", *rest])


def _own_prompt(state: State, seat: int | None) -> Prompt | None:
    return next((prompt for prompt in decisions.waiting(state) if prompt.seat == seat), None)


def _awaited(state: State) -> str:
    for prompt in decisions.waiting(state):
        return f"Waiting for {who(prompt.seat)} to {prompt.decision}. Meanwhile, try {quoted('board')}."
    return "The game is over."


def _try(moves: Sequence[LegalMove]) -> str:
    """A move that may end the game is not advised, but named with what it would do."""
    advice = suggested(moves)
    warnings = (f"{quoted(move.command)}? {move.preview}" for move in moves if move.ends_game)
    return " ".join([*([f"Try {advice}."] if advice else []), *warnings])


def _offer_or_done(moves: Sequence[LegalMove]) -> list[LegalMove]:
    offer = next(move for move in moves if move.command.startswith("trade"))
    return [move for move in moves if move is offer or move.command == "done"]


def _pick(state: State, move: LegalMove) -> str:
    paid = gains(income.payout(state.board, income.assignment_activating(state, move.square)))
    return f"{quoted(move.command)} ({paid}{f'. {move.preview}' if move.ends_game else ''})"


def _building(state: State, moves: Sequence[LegalMove]) -> str:
    first, board, seat = moves[0], state.board, state.mover
    if first.ends_game or moves[1].ends_game:
        is_winning = first.command == "done" and seat in ending.richest(ending.gold_by_seat(state))
        return _try(moves[:1] if is_winning else moves[:2])
    nearest, save = next_city(board, seat), quoted("done")
    if is_time_to_save(state) or not nearest:
        is_final = state.is_last_round or state.gold[seat] >= GOLD_TO_WIN
        aim = "it for the count at the end of this round" if is_final else f"toward {GOLD_TO_WIN}"
        advice = f"Try {save} to save {aim}, or {quoted('build')} for sites."
    elif first.command == "done":
        advice = f"Try {save} to save {COST['city']} for a city on {nearest.city}, or {quoted('build')} for sites."
    elif nearest.cost > state.gold[seat]:
        advice = f"Try {quoted(first.command)} ({COST['road']} gold, toward a city on {nearest.city}) or {save}."
    else:
        odds = city_odds(nearest.carried_out(board, seat) if nearest.roads else board, first.square)
        advice = f"Try {quoted(first.command)} ({nearest.cost} gold; pays on {odds_named(odds)}) or {save}."
    if link := first_link(state):
        advice += f" {quoted(link[1].command)} would let you trade with {who(link[0])}."
    return advice
