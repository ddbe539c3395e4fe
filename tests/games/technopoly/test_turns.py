"""Work and draw turns, upkeep, time-outs, leaving and the end."""

from gm_bot.games.technopoly import Technopoly
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.testing import Table
from tests.games.technopoly.positions import ArrangedTable, cards


def with_unstoppable(card_names="unstoppable", robots=10, **more):
    table = ArrangedTable(robots=robots).define("Coal", ann=1).define("Weed", card_names, **more)
    table.go_round()
    return table


def test_everyone_starts_with_two_robots_and_three_secret_cards():
    table = Table(Technopoly(), 8)
    view = table.view()
    assert (view.hand_sizes, view.pile_size, view.hand) == ([3] * 8, 33, [])
    assert all(view.board.count(seat, view.board.robot) == 2 for seat in range(8))
    assert all(card in table.opening.private["bob"] for card in table.state.hands[1])


def test_a_draw_refills_to_three_or_takes_one():
    table = ArrangedTable().deal(ann="slow", bob="slow 1a 1a 1c")
    said = table.send("ann", "draw")
    assert not any(card in said.public for card in table.hand("ann"))
    table.send("bob", "draw")
    assert table.view().hand_sizes == [3, 5]


def test_an_empty_pile_is_rebuilt_from_the_discards_and_then_runs_dry():
    table = ArrangedTable()
    table.state.pile, table.state.discards = cards("slow"), cards("inert")
    table.send("ann", "draw")
    assert table.hand("ann") == cards("inert slow")
    assert "You draw nothing" in table.send("bob", "draw").private["bob"]


def test_nothing_acts_in_the_turn_that_it_is_gained():
    table = ArrangedTable(robots=2).give("bob", robot=5).define("Yeast", "selfreplicating")
    table.send("ann", "build robot; mine yeast; trade bob get 3 robots")
    table.send("bob", "accept")
    assert (table.has("ann", "robot"), table.ready()) == (6, 0)
    assert "0 Yeast that can still replicate" in table.refusal("ann", "replicate yeast")


def test_losses_take_used_units_first():
    table = ArrangedTable()
    table.send("ann", "build 4 robots; trade bob give 8 robots")
    table.send("bob", "accept")
    assert (table.has("ann", "robot"), table.ready()) == (6, 6)


def test_the_last_robot_is_replaced_by_one_that_cannot_act_yet():
    table = ArrangedTable(robots=1)
    table.rig("attack", 20)
    assert "airdropped" in table.send("ann", "attack bob robots").public
    assert (table.has("ann", "robot"), table.ready()) == (1, 0)


def test_a_draw_comes_before_any_order_but_may_follow_a_trade():
    table = ArrangedTable()
    table.send("ann", "trade bob give robot")
    table.send("bob", "accept")
    table.send("ann", "draw")
    table.send("bob", "build robot")
    assert "already worked" in table.refusal("bob", "draw")


def test_a_draw_that_would_destroy_something_must_be_repeated():
    table = ArrangedTable().define("Orchid", "highmaintenance", ann=2).define("Yeast", "selfreplicating", ann=2)
    said = table.send("ann", "draw")
    assert "cost you 2 Orchid" in said.private["ann"]
    assert (said.public, table.board.turn.seat) == ("", 0)
    table.send("ann", "draw")
    assert table.has("ann", "orchid", "yeast") == (0, 2)


def test_unstoppable_is_previewed_undone_by_a_refusal_and_not_avoided_by_a_draw():
    table = with_unstoppable()
    assert "first make 2 Weed" in table.prompt("ann")
    assert '"build 8 robots"' in table.refusal("ann", "build 9 robots")
    table.send("ann", "draw")
    assert (table.has("ann", "weed"), len(table.hand("ann"))) == (2, 3)


def test_unstoppable_is_not_avoided_by_a_swap():
    table = with_unstoppable("unstoppable mysterious").deal(ann="fragile")
    table.send("ann", "replace weed with fragile")
    assert table.has("ann", "weed") == 2


def test_unstoppable_makes_what_it_can_without_penalty():
    table = with_unstoppable("unstoppable 1c", fuel="coal")
    table.send("ann", "done")
    assert table.has("ann", "weed", "coal") == (1, 0)


def test_noisy_binds_unstoppable_creations_too():
    table = with_unstoppable("unstoppable noisy")
    assert "Noisy" in table.refusal("ann", "build all robots")
    table.send("ann", "mine all weed")
    assert table.has("ann", "weed") == 10


def test_unstoppable_rights_bind_from_the_next_turn():
    table = ArrangedTable().define("Weed", "unstoppable", by="bob")
    table.send("bob", "trade ann give share weed")
    table.send("ann", "accept; done")
    assert table.has("ann", "weed") == 0


def test_a_turn_closes_by_replicating_then_watching_then_feeding():
    table = (
        ArrangedTable(robots=5)
        .define("Hay", ann=4)
        .define("Cow", "selfreplicating highmaintenance 1p", fuel="hay", ann=3)
    )
    said = table.send("ann", "done").public
    assert "replicates 3 Cow. ann monitors 5 Cow. ann loses 1 Cow (not monitored)" in said
    assert table.has("ann", "cow", "hay") == (4, 0)


def test_one_unit_evaporates_from_the_largest_stack_that_can_lose_one():
    table = ArrangedTable().define("Mist", "evaporating", ann=2).define("Fog", "evaporating", ann=3)
    table.define("Aether", "evaporating invulnerable", ann=9).send("ann", "done")
    assert table.has("ann", "mist", "fog", "aether") == (2, 2, 9)


def test_the_owner_chooses_what_evaporates_and_is_spared_the_worst_by_default():
    table = ArrangedTable().define("Mist", "evaporating", ann=5).define("Smog", "evaporating pollutant", ann=2)
    assert "1 Smog will evaporate" in table.prompt("ann") and '"evaporate mist"' in table.prompt("ann")
    table.go_round()
    assert table.has("ann", "mist", "smog") == (5, 1)
    assert "no Robot that can evaporate" in table.refusal("ann", "evaporate robots")
    table.send("ann", "evaporate mist; done")
    assert table.has("ann", "mist", "smog") == (4, 1)


def test_upkeep_is_due_only_on_the_owners_turn():
    table = ArrangedTable().define("Hay").define("Cow", "1p", fuel="hay", bob=2)
    table.send("ann", "done")
    assert table.has("bob", "cow") == 2


def test_with_care_off_only_explicit_orders_count():
    table = ArrangedTable().define("Hay", ann=9).define("Cow", "1p selfreplicating", fuel="hay", ann=4)
    table.send("ann", "care cow off; feed 3 cows; done")
    assert table.has("ann", "cow", "hay") == (3, 6)


def test_care_starts_off_for_pollutants_and_never_replicates_at_a_cost():
    table = ArrangedTable().define("Coal", ann=9).define("Tar", "selfreplicating pollutant", ann=1)
    table.define("Mould", "selfreplicating polluting", ann=1).define("Ant", "selfreplicating 1c", fuel="coal", ann=1)
    table.go_round()
    assert table.has("ann", "tar", "mould", "ant") == (1, 1, 1)
    table.send("ann", "care tar on; done")
    assert table.has("ann", "tar") == 2


def test_a_timed_out_turn_watches_first_and_builds_robots_with_the_rest():
    table = ArrangedTable().define("Orchid", "highmaintenance", ann=3)
    table.timeout("ann")
    assert (table.has("ann", "orchid", "robot"), table.board.turn.seat) == ((3, 17), 1)


def test_an_order_restarts_the_turns_clock_and_an_offer_does_not():
    table = ArrangedTable()
    [first] = table.prompts("ann")
    table.send("ann", "trade bob give robot")
    assert table.prompts("ann") == [first]
    table.send("ann", "build robot")
    assert table.prompts("ann")[0].key != first.key
    assert (first.seconds, first.turn_seconds) == (120, 600)


def test_a_leaver_loses_everything_but_their_types_remain():
    table = ArrangedTable(3).define("Gold", ann=5, bob=1).deal(ann="slow inert", bob="fixed")
    table.send("ann", "invent slow")
    table.resign("ann")
    assert (table.has("ann", "gold"), table.rights("gold"), table.hand("ann")) == (0, [], [])
    assert (table.kind("fuel-2").cards, table.awaited()) == ([Card.SLOW], [("bob", "take a turn")])


def test_the_last_player_left_wins():
    table = ArrangedTable().define("Loot", "illegal", bob=1)
    assert table.resign("ann").public == "Game over: bob wins. Scores: bob 1."
    assert (table.result.scores, table.result.ending) == ([None, 1], "forfeit")


def test_worthless_outranks_pollutant_and_robots_score_nothing():
    table = ArrangedTable().define("Tar", "pollutant worthless", ann=4).define("Rig", "copier", ann=2)
    assert table.score("ann") == 2


def test_a_tie_shares_the_win_and_illegal_rights_are_harmless():
    table = ArrangedTable().at_round(20).define("Loot", "illegal")
    table.send("ann", "trade bob give robot")
    assert "ann and bob share the win" in table.go_round().public
    assert not table.state.offers.open


def test_nobody_wins_if_everyone_owns_something_illegal():
    table = ArrangedTable().at_round(20).define("Loot", "illegal", ann=1, bob=2)
    assert "nobody wins" in table.go_round().public
    assert (table.result.winners, table.result.scores) == ([], [1, 2])


def test_only_the_latest_signal_counts_and_it_expires_with_the_round():
    table = ArrangedTable().at_round(11).define("Mast", "transmitter", ann=2)
    table.send("ann", "activate mast on -; activate mast on +")
    table.rig("end", 2, 3)
    assert "2+10 = 12" in table.go_round().public
    table.go_round()
    assert table.result


def test_the_counters_option_caps_each_type_across_all_players():
    table = ArrangedTable(counters=20).define("Sand", "plentiful polluting", bob=15).give("bob", slag=19)
    assert '"build 8 robots"' in table.refusal("ann", "build 9 robots")
    table.send("ann", "mine 3 sand")
    assert table.has("ann", "sand", "slag") == (5, 1)
    assert "Only 20" in table.refusal("ann", "mine sand")


def test_the_cardless_option_has_no_piles_and_allows_duplicates():
    table = ArrangedTable(cardless=True)
    table.rig("draw", 1, 1, 1)
    table.send("ann", "draw")
    assert (table.hand("ann"), table.view().pile_size) == ([Card.AUTOMATIC] * 3, 0)
