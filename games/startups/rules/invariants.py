"""What must hold after every step."""

from gm_bot.games.startups.rules.board import (
    CTO_LEVEL,
    FIELDS,
    INVEST_NI,
    MOST_COUNTERS,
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
    if (request := state.request) and (deal := state.deal):
        asker = request.parties[0] if request.terms.counters % 2 else request.proposer
        if not state.takeovers_anytime:
            assert asker == state.mover and state.phase != "buy", "requests come before a roll or done"
        assert deal.buyer != deal.seller, "a deal has two parties"
        assert deal.square in state.unlocked_startups(deal.seller), "a request is for the seller's unlocked start-up"
        assert deal.swap in (None, *state.unlocked_startups(deal.buyer)), "a swap gives the buyer's unlocked start-up"
        assert 0 <= deal.price <= state.cash[deal.buyer], "the buyer holds the full amount"
        assert request.terms.counters <= MOST_COUNTERS, "counter-offers stop at the cap"
    elif state.phase == "buy":
        assert state.owners[square] is None and cash >= STARTUPS[square].price, "an offer can be taken up"
    elif state.phase == "done":
        assert state.affordable_hires(state.mover), "a turn with no hire to make ends by itself"
