"""What must hold after every step."""

from gm_bot.games.titanomachia.rules import drafts
from gm_bot.games.titanomachia.rules.board import CORE_SQUARES, SEATS
from gm_bot.games.titanomachia.rules.catalogue import GENERATORS, SENSORS, STACKS
from gm_bot.games.titanomachia.rules.damage import FATAL_WOUNDS
from gm_bot.games.titanomachia.state import State
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Titan


def check(state: State) -> None:
    assert (state.phase == "over") == (state.verdict is not None)
    assert (state.phase == "acting") == (state.active is not None)
    assert (state.phase == "buying") == bool(state.drafts)
    assert state.round <= state.options.rounds or not state.options.rounds
    assert min(state.reserves) >= 0
    assert len(state.bids) <= (1 if state.phase == "bidding" else 0), "bids are settled as soon as both are in"
    assert all(0 <= amount <= state.reserves[seat] for seat, amount in state.bids.items())
    assert not any(drafts.fault(state.drafts[seat], seat) for seat in state.ready)

    field = state.field
    if state.phase == "buying":
        assert not (field.titans or field.terrain or field.objectives or any(state.reserves)), "a draft is showing"
    elif state.phase != "over":
        assert all(len(field.titans_of(seat)) == state.options.titans for seat in SEATS)
        assert all(field.crewed(seat) for seat in SEATS) or not state.options.knockout
    assert state.active is None or field.action_points(state.active), "a player with no AP is skipped"
    covered = [square for titan in field.titans for square in titan.squares.values()]
    assert len(set(covered)) == len(covered), "Titans overlap"
    assert not any(field.pile(blast.square) for blast in field.blasts), "a blast lingers on a marker"
    assert not any(square in field.objectives for squares in field.achieved for square in squares)
    assert all(0 <= marker.wounds < FATAL_WOUNDS for marker in (*field.terrain.values(), *field.objectives.values()))
    for titan in field.titans:
        _check_titan(field, titan)


def _check_titan(field: Battlefield, titan: Titan) -> None:
    assert titan.core in CORE_SQUARES
    assert 0 <= titan.ap <= (titan.crew.skill if titan.crew else 0)
    assert titan.moves_left >= 0
    assert len(set(titan.fired)) == len(titan.fired)
    assert len({target.square for target in titan.targets}) == len(titan.targets)
    for stack in STACKS:
        names = [marker.name for marker in titan.stacks[stack]]
        shields = [marker.name for marker in titan.stacks[stack] if marker.is_shield]
        survivors = [name for name in titan.build[stack] if name in names]
        assert names == shields + survivors, "a stack is shields, then systems in build order"
        assert all(0 <= marker.wounds < FATAL_WOUNDS for marker in titan.stacks[stack])
        assert len(titan.targets_of(stack)) <= sum(SENSORS[name].targets_owned for name in names if name in SENSORS)
        for generator in GENERATORS.keys() & titan.build[stack]:
            worn = (
                marker.name == titan.shield_name(stack, wearer)
                for wearer in field.titans
                for pile in wearer.stacks.values()
                for marker in pile
                if marker.is_shield
            )
            assert sum(worn) <= GENERATORS[generator].coherence
