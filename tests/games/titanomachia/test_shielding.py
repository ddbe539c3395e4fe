from tests.games.titanomachia.positions import battle, close_round, open_round, pile_on, set_stack


def test_a_bare_shield_covers_core_left_and_right():
    table = battle()
    table.send("ann", "shield")
    assert [pile_on(table, square).split()[:2] for square in ("d1", "e1", "f1")] == [
        ["shield3", "lance"],
        ["shield3", "legs"],
        ["shield3", "lance"],
    ]


def test_named_stacks_are_cycled_and_old_shields_come_off():
    table = battle()
    table.send("ann", "shield; shield c l")
    assert pile_on(table, "e1") == "shield3 shield3 legs aegis green"
    assert pile_on(table, "d1") == "shield3 lance plasma optics"
    assert pile_on(table, "f1") == "lance shrapnel"


def test_shields_go_only_on_stacks_that_hold_a_system():
    table = battle()
    set_stack(table, "ann", "left", "shield3")
    table.send("ann", "shield")
    assert (pile_on(table, "d1"), pile_on(table, "e1")) == ("", "shield3 shield3 legs aegis green")
    assert "holds no system" in table.refusal("ann", "shield left")


def test_no_more_stacks_may_be_named_than_the_coherence():
    assert "only 3 shields" in battle().refusal("ann", "shield c c c l")


def test_shields_travel_keep_their_wounds_and_outlast_the_generator():
    table = battle()
    set_stack(table, "ann", "core", "shield3(1) legs green")
    table.send("ann", "move e2")
    close_round(table)
    open_round(table)
    assert pile_on(table, "e2") == "shield3(1) legs green"
    assert "generator is destroyed" in table.refusal("ann", "shield")
