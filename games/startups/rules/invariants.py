"""What must hold after every step."""

from gm_bot.games.startups.rules.board import (
    CTO_LEVEL,
    FIELDS,
    INVEST_NI,
    RUNWAY,
    SQUARES,
    STARTUPS,
    TAXED_DOUBLE,
)
from gm_bot.games.startups.state import State


def check(state: State) -> None:
    assert min(state.cash) >= 0, "cash never goes below 0"
    assert all(0 <= square < SQUARES for square in state.squares), "everyone is on the board"
    assert state.owners[INVEST_NI] is None and state.owners[RUNWAY] is None, "only start-ups have owners"
    assert not state.rounds or state.round <= state.rounds, "play stops at the round cap"
    for asked in map(state.requested_by, state.seats):
        assert len(set(asked)) == len(asked), "a seat's requests in a turn are all different"
        assert not state.most_requests or len(asked) <= state.most_requests, "requests stop at the cap"
    for field, squares in FIELDS.items():
        levels = [state.levels[square] for square in squares]
        if any(levels):
            owner = state.owners[squares[0]]
            assert owner is not None and not state.lacking(owner, field), "a staffed field has one owner"
            assert 0 <= min(levels) <= max(levels) <= min(CTO_LEVEL, min(levels) + 1), "a field is staffed evenly"
    if state.ending:
        assert not state.request, "no request outlives the game"
    else:
        _check_turn(state)


def _check_turn(state: State) -> None:
    cash, square = state.cash[state.mover], state.squares[state.mover]
    if not state.rerolls_third_double:
        assert state.doubles < TAXED_DOUBLE or state.phase != "roll", "a third double is the last roll"
    assert len(state.requests.open) <= 1, "one request at a time"
    if request := state.request:
        buyer, wanted = request.proposer, request.terms.square
        if not state.takeovers_anytime:
            assert buyer == state.mover and state.phase != "buy", "requests come before a roll or done"
        assert request.parties == [state.owners[wanted]], "a request goes to the owner"
        assert wanted in state.unlocked_rival_startups(buyer), "a request is for a rival's unlocked start-up"
        assert state.cash[buyer] >= STARTUPS[wanted].takeover_price, "the buyer holds the full amount"
    elif state.phase == "buy":
        assert state.owners[square] is None and cash >= STARTUPS[square].price, "an offer can be taken up"
    elif state.phase == "done":
        assert state.affordable_hires(state.mover), "a turn with no hire to make ends by itself"
