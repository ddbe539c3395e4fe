"""Work and draw turns, upkeep, time-outs, leaving and the end."""

from gm_bot.games.technopoly import Technopoly
from gm_bot.games.technopoly.cards import Card
from gm_bot.testing import Table
from tests.games.technopoly.lab import Lab, cards


def with_unstoppable(card_names="unstoppable", robots=10, **more):
    lab = Lab(robots=robots).define("Coal", ann=1).define("Weed", card_names, **more)
    lab.go_round()
    return lab


def test_everyone_starts_with_two_robots_and_three_secret_cards():
    table = Table(Technopoly(), 8)
    view = table.view()
    assert (view.hand_sizes, view.pile_size, view.hand) == ([3] * 8, 33, [])
    assert all(view.board.count(seat, view.board.robot) == 2 for seat in range(8))
    assert all(card in table.opening.private["bob"] for card in table.state.hands[1])


def test_a_draw_refills_to_three_or_takes_one():
    lab = Lab().deal(ann="slow", bob="slow 1a 1a 1c")
    said = lab.send("ann", "draw")
    assert not any(card in said.public for card in lab.hand("ann"))
    lab.send("bob", "draw")
    assert lab.view().hand_sizes == [3, 5]


def test_an_empty_pile_is_rebuilt_from_the_discards_and_then_runs_dry():
    lab = Lab()
    lab.state.pile, lab.state.discards = cards("slow"), cards("inert")
    lab.send("ann", "draw")
    assert lab.hand("ann") == cards("inert slow")
    assert "You draw nothing" in lab.send("bob", "draw").private["bob"]


def test_nothing_acts_in_the_turn_that_it_is_gained():
    lab = Lab(robots=2).give("bob", robot=5).define("Yeast", "selfreplicating")
    lab.send("ann", "build robot; mine yeast; trade bob get 3 robots")
    lab.send("bob", "accept")
    assert (lab.has("ann", "robot"), lab.ready()) == (6, 0)
    assert "0 Yeast that can still replicate" in lab.refusal("ann", "replicate yeast")


def test_losses_take_used_units_first():
    lab = Lab()
    lab.send("ann", "build 4 robots; trade bob give 8 robots")
    lab.send("bob", "accept")
    assert (lab.has("ann", "robot"), lab.ready()) == (6, 6)


def test_the_last_robot_is_replaced_by_one_that_cannot_act_yet():
    lab = Lab(robots=1)
    lab.rig("attack", 20)
    assert "airdropped" in lab.send("ann", "attack bob robots").public
    assert (lab.has("ann", "robot"), lab.ready()) == (1, 0)


def test_a_draw_comes_before_any_order_but_may_follow_a_trade():
    lab = Lab()
    lab.send("ann", "trade bob give robot")
    lab.send("bob", "accept")
    lab.send("ann", "draw")
    lab.send("bob", "build robot")
    assert "already worked" in lab.refusal("bob", "draw")


def test_a_draw_that_would_destroy_something_must_be_repeated():
    lab = Lab().define("Orchid", "highmaintenance", ann=2).define("Yeast", "selfreplicating", ann=2)
    said = lab.send("ann", "draw")
    assert "cost you 2 Orchid" in said.private["ann"]
    assert (said.public, lab.board.turn.seat) == ("", 0)
    lab.send("ann", "draw")
    assert lab.has("ann", "orchid", "yeast") == (0, 2)


def test_unstoppable_is_previewed_undone_by_a_refusal_and_skipped_by_a_draw():
    lab = with_unstoppable()
    assert "first make 2 Weed" in lab.prompt("ann")
    assert '"build 8 robots"' in lab.refusal("ann", "build 9 robots")
    lab.send("ann", "draw")
    assert lab.has("ann", "weed") == 0


def test_unstoppable_makes_what_it_can_without_penalty():
    lab = with_unstoppable("unstoppable 1c", fuel="coal")
    lab.send("ann", "done")
    assert lab.has("ann", "weed", "coal") == (1, 0)


def test_unstoppable_neither_triggers_nor_obeys_noisy():
    lab = with_unstoppable("unstoppable noisy")
    lab.send("ann", "build all robots")
    assert lab.has("ann", "weed", "robot") == (2, 18)


def test_unstoppable_rights_bind_from_the_next_turn():
    lab = Lab().define("Weed", "unstoppable", by="bob")
    lab.send("bob", "trade ann give share weed")
    lab.send("ann", "accept; done")
    assert lab.has("ann", "weed") == 0


def test_a_turn_closes_by_replicating_then_watching_then_feeding():
    lab = Lab(robots=5).define("Hay", ann=4).define("Cow", "selfreplicating highmaintenance 1p", fuel="hay", ann=3)
    said = lab.send("ann", "done").public
    assert "replicates 3 Cow. ann monitors 5 Cow. ann loses 1 Cow (not monitored)" in said
    assert lab.has("ann", "cow", "hay") == (4, 0)


def test_one_unit_evaporates_from_the_largest_stack_that_can_lose_one():
    lab = Lab().define("Mist", "evaporating", ann=2).define("Fog", "evaporating", ann=3)
    lab.define("Aether", "evaporating invulnerable", ann=9).send("ann", "done")
    assert lab.has("ann", "mist", "fog", "aether") == (2, 2, 9)


def test_upkeep_is_due_only_on_the_owners_turn():
    lab = Lab().define("Hay").define("Cow", "1p", fuel="hay", bob=2)
    lab.send("ann", "done")
    assert lab.has("bob", "cow") == 2


def test_with_care_off_only_explicit_orders_count():
    lab = Lab().define("Hay", ann=9).define("Cow", "1p selfreplicating", fuel="hay", ann=4)
    lab.send("ann", "care cow off; feed 3 cows; done")
    assert lab.has("ann", "cow", "hay") == (3, 6)


def test_care_starts_off_for_pollutants_and_never_replicates_at_a_cost():
    lab = Lab().define("Coal", ann=9).define("Tar", "selfreplicating pollutant", ann=1)
    lab.define("Mould", "selfreplicating polluting", ann=1).define("Ant", "selfreplicating 1c", fuel="coal", ann=1)
    lab.go_round()
    assert lab.has("ann", "tar", "mould", "ant") == (1, 1, 1)
    lab.send("ann", "care tar on; done")
    assert lab.has("ann", "tar") == 2


def test_a_timed_out_turn_watches_first_and_builds_robots_with_the_rest():
    lab = Lab().define("Orchid", "highmaintenance", ann=3)
    lab.timeout("ann")
    assert (lab.has("ann", "orchid", "robot"), lab.board.turn.seat) == ((3, 17), 1)


def test_an_order_restarts_the_turns_clock_and_an_offer_does_not():
    lab = Lab()
    [first] = lab.prompts("ann")
    lab.send("ann", "trade bob give robot")
    assert lab.prompts("ann") == [first]
    lab.send("ann", "build robot")
    assert lab.prompts("ann")[0].key != first.key
    assert (first.seconds, first.turn_seconds) == (120, 600)


def test_a_leaver_loses_everything_but_their_types_remain():
    lab = Lab(3).define("Gold", ann=5, bob=1).deal(ann="slow inert", bob="fixed")
    lab.send("ann", "invent slow")
    lab.resign("ann")
    assert (lab.has("ann", "gold"), lab.rights("gold"), lab.hand("ann")) == (0, [], [])
    assert (lab.kind("fuel-2").cards, lab.awaited()) == ([Card.SLOW], [("bob", "take a turn")])


def test_the_last_player_left_wins():
    lab = Lab().define("Loot", "illegal", bob=1)
    assert "Game over: bob wins" in lab.resign("ann").public
    assert (lab.result.scores, lab.result.ending) == ([None, 1], "forfeit")


def test_worthless_outranks_pollutant_and_robots_score_nothing():
    lab = Lab().define("Tar", "pollutant worthless", ann=4).define("Rig", "copier", ann=2)
    assert lab.score("ann") == 2


def test_a_tie_shares_the_win_and_illegal_rights_are_harmless():
    lab = Lab().at_round(20).define("Loot", "illegal")
    lab.send("ann", "trade bob give robot")
    assert "ann and bob share the win" in lab.go_round().public
    assert not lab.state.offers.open


def test_nobody_wins_if_everyone_owns_something_illegal():
    lab = Lab().at_round(20).define("Loot", "illegal", ann=1, bob=2)
    assert "nobody wins" in lab.go_round().public
    assert (lab.result.winners, lab.result.scores) == ([], [1, 2])


def test_only_the_latest_signal_counts_and_it_expires_with_the_round():
    lab = Lab().at_round(11).define("Mast", "transmitter", ann=2)
    lab.send("ann", "activate mast on -; activate mast on +")
    lab.rig("end", 2, 3)
    assert "2+10 = 12" in lab.go_round().public
    lab.go_round()
    assert lab.result


def test_the_counters_option_caps_each_type_across_all_players():
    lab = Lab(counters=20).define("Sand", "plentiful polluting", bob=15).give("bob", slag=19)
    assert '"build 8 robots"' in lab.refusal("ann", "build 9 robots")
    lab.send("ann", "mine 3 sand")
    assert lab.has("ann", "sand", "slag") == (5, 1)
    assert "Only 20" in lab.refusal("ann", "mine sand")


def test_the_cardless_option_has_no_piles_and_allows_duplicates():
    lab = Lab(cardless=True)
    lab.rig("draw", 1, 1, 1)
    lab.send("ann", "draw")
    assert (lab.hand("ann"), lab.view().pile_size) == ([Card.AUTOMATIC] * 3, 0)
