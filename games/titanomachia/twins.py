"""Worlds that differ only in a sealed bid or a secret draft, for the test that nothing leaks."""

from collections.abc import Iterator
from random import Random

from gm_bot.api import Move, Twin
from gm_bot.games.titanomachia.commands.buying import BuildStack, DraftChange, UseSet
from gm_bot.games.titanomachia.commands.moves import Bid
from gm_bot.games.titanomachia.rules import drafts
from gm_bot.games.titanomachia.rules.catalogue import MISSIONS, TERRAINS, TITANS
from gm_bot.games.titanomachia.state import Draft, State


def twins(state: State, viewer: int | None, mover: int | None, move: Move | None, rng: Random) -> Iterator[Twin[State]]:
    for seat in state.bids.keys() - {viewer}:
        bids = state.bids | {seat: rng.randint(0, state.reserves[seat])}
        yield Twin(f"bid/{seat}", state.model_copy(update={"bids": bids}))
    for seat in state.drafts.keys() - {viewer}:
        draft = _other_draft(seat, state.options.titans, seat in state.ready, rng)
        yield Twin(f"draft/{seat}", state.model_copy(update={"drafts": state.drafts | {seat: draft}}))
    if mover is None or mover == viewer:
        return
    if isinstance(move, Bid):
        yield Twin(f"bid/{mover}", state, Bid(amount=rng.randint(0, state.reserves[mover])))
    elif isinstance(move, DraftChange):
        others = (UseSet(name=rng.choice([*TITANS, *MISSIONS])), BuildStack(stack="right"))
        yield Twin(f"draft/{mover}", state, rng.choice(others))


def _other_draft(seat: int, titans: int, locked: bool, rng: Random) -> Draft:
    draft = Draft(
        builds=[dict(rng.choice(list(TITANS.values()))) for _ in range(titans)],
        terrain={square: rng.choice(list(TERRAINS)) for square in rng.sample(drafts.terrain_squares(seat), 3)},
        objectives={square: rng.randint(1, 3) for square in rng.sample(drafts.objective_squares(seat), 2)},
        last_used=rng.randint(1, titans),
    )
    if not locked and rng.random() < 0.3:  # being over budget is a secret too
        draft.builds[0]["core"] = ("striders", "aegis", "elite")
    return draft
