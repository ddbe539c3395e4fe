"""Sets up positions. ann is South and bob is North; piles are written top down, as in "shield2 cannon(1) slug"."""

import re

from gm_bot.games.titanomachia import Titanomachia
from gm_bot.games.titanomachia.rules.catalogue import SYSTEMS, TERRAINS
from gm_bot.games.titanomachia.state.battlefield import OBJECTIVE, SHIELD, Marker
from gm_bot.testing import Table


def pile(text):
    markers = []
    for name, armour, wounds in re.findall(r"([a-z]+)(\d?)(?:\((\d)\))?", text):
        name = OBJECTIVE if name == "obj" else name
        markers.append(Marker(name, int(armour or (SYSTEMS | TERRAINS)[name].armour), int(wounds or 0)))
    return tuple(markers)


def written(markers):
    names = {SHIELD: "shield{}", OBJECTIVE: "obj{}"}
    return " ".join(
        names.get(each.label, each.label).format(each.armour) + f"({each.wounds})" * bool(each.wounds)
        for each in markers
    )


def pile_on(table, square):
    return written(table.state.field.pile(square))


def new_game(**options):
    """The rules are tried on Titans that differ the most: Hyperion, Rhea and Atlas on treads, with no shields up."""
    plain = {"south": "hyperion", "atlas": "treads", "shielded": False}
    return Table(Titanomachia(), **plain | options)


def open_round(table, first="ann"):
    """Both bid so that `first` begins."""
    table.send("bob" if first == "ann" else "ann", "bid 0")
    return table.send(first, "bid 1")


def battle(ann="e1", bob="f10", *, terrain=None, first="ann", buys="", **options):
    """The first turn of a game, with the cores on those squares and only that terrain."""
    table = new_game(**options)
    if table.state.phase == "buying":
        table.send("ann", f"{buys}; ready" if buys else "ready")
        table.send("bob", "ready")
    table.state.field.terrain = {square: pile(kind)[0] for square, kind in (terrain or {}).items()}
    if options.get("titans", 1) == 1:
        titan(table, "ann").core, titan(table, "bob").core = ann, bob
    open_round(table, first)
    return table


def titan(table, name, number=1):
    return table.state.field.titans_of(["ann", "bob"].index(name))[number - 1]


def set_stack(table, name, stack, text, number=1):
    titan(table, name, number).stacks[stack] = pile(text)


def refit(table, name, stack, text):
    """As if the stack had been bought with those systems."""
    set_stack(table, name, stack, text)
    titan(table, name).build = titan(table, name).build | {stack: tuple(text.split())}


def close_round(table):
    """Both players pass until the round closes."""
    number = table.state.round
    while table.state.round == number and not table.result:
        said = table.send(["ann", "bob"][table.state.active], "done")
    return said
