"""The secret buying of Titans and missions, up to the moment when both are set out."""

from gm_bot.api import Play, Refusal, who
from gm_bot.games.titanomachia.commands.buying import BuildStack, DraftChange, PlaceObjectives, PlaceTerrain, UseSet
from gm_bot.games.titanomachia.rules import drafts, rounds
from gm_bot.games.titanomachia.rules.board import SEATS, SIDES, rival_of
from gm_bot.games.titanomachia.rules.catalogue import MISSIONS, TITANS
from gm_bot.games.titanomachia.rules.shielding import raise_all_shields
from gm_bot.games.titanomachia.state import Draft, State, TitanOptions
from gm_bot.games.titanomachia.text.names import stacks_text, titan_on_square
from gm_bot.games.titanomachia.text.purchases import build_text, mission_text, total_text


def opening_state(seats: int, options: TitanOptions, play: Play) -> State:
    state = State(options=options, drafts={seat: drafts.starting_draft(options, seat) for seat in SEATS})
    if options.custom:
        play.announce("Both players now buy a Titan and a mission in secret.")
    else:
        _set_out(state, play)
    return state


def change_draft(state: State, seat: int, change: DraftChange, play: Play) -> None:
    draft = _open_draft(state, seat)
    match change:
        case UseSet(name=name) if name in MISSIONS:
            drafts.load_mission(draft, seat, name)
        case UseSet(name=name) if name in TITANS:
            draft.builds[_chosen_build(draft, change.titan)] = dict(state.options.ready_made[name])
        case UseSet():
            raise Refusal("There is no such ready-made set.", cures=["catalogue sets"])
        case BuildStack():
            systems = drafts.legal_stack(change.stack, change.systems, state.options)
            draft.builds[_chosen_build(draft, change.titan)][change.stack] = systems
        case PlaceTerrain():
            draft.terrain = drafts.legal_terrain(seat, change.pieces)
        case PlaceObjectives():
            draft.objectives = drafts.legal_objectives(seat, change.pieces)
    of_titan = isinstance(change, BuildStack) or (isinstance(change, UseSet) and change.name in TITANS)
    changed = build_text(draft, draft.last_used) if of_titan else mission_text(draft, seat)
    play.tell(seat, f"{changed} {total_text(draft, seat)}")
    play.hint(seat, drafts.fault(draft, seat) or "Change more, or lock it.")


def lock(state: State, seat: int, play: Play) -> None:
    draft = _open_draft(state, seat)
    if fault := drafts.fault(draft, seat):
        raise Refusal(fault)
    state.ready.append(seat)
    play.tell(seat, f"Your purchase is locked, with a Reserve of {drafts.reserve(draft, seat)}.")
    play.announce(f"{who(seat)} is ready.")
    if len(state.ready) == len(SEATS):
        _set_out(state, play)
    else:
        play.hint(seat, f"The game begins when {who(rival_of(seat))} is ready.")


def lock_by_default(state: State, seat: int, play: Play) -> None:
    """Only the buyer learns whether the draft stood."""
    if drafts.fault(state.drafts[seat], seat):
        state.drafts[seat] = drafts.starting_draft(state.options, seat)
        play.tell(seat, "Time is up and your draft could not be played, so you play the set that it began as.")
    else:
        play.tell(seat, "Time is up, so your draft stands.")
    lock(state, seat, play)


def _set_out(state: State, play: Play) -> None:
    """Put both purchases on the board and begin the first round."""
    field = state.field = drafts.deploy(state.drafts)
    if state.options.shielded:
        for titan in field.titans:
            raise_all_shields(titan)
    state.reserves = [drafts.reserve(state.drafts[seat], seat) for seat in SEATS]
    state.drafts, state.ready = {}, []
    for seat in SEATS:
        play.reveal(f"draft/{seat}")
        if not play.is_heard:
            continue
        titans = " and ".join(
            titan_on_square(titan) + ("" if titan.name in TITANS else f" ({stacks_text(titan.build)})")
            for titan in field.titans_of(seat)
        )
        play.announce(f"{who(seat)} is {SIDES[seat]}: {titans}, objectives {' '.join(field.objectives_of(seat))}.")
    rounds.open_round(state, play)


def _open_draft(state: State, seat: int) -> Draft:
    if seat in state.ready:
        raise Refusal(f"Your purchase is locked, and {who(rival_of(seat))} is still buying.", cures=["draft"])
    return state.drafts[seat]


def _chosen_build(draft: Draft, number: int | None) -> int:
    if number is not None:
        if not 1 <= number <= len(draft.builds):
            raise Refusal(f"You have no Titan {number}.")
        draft.last_used = number
    return draft.last_used - 1
