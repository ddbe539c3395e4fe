import pytest

from gm_bot.api import Play, Refusal
from gm_bot.games.cities import Cities
from gm_bot.games.cities.commands.trading import Trade
from tests.games.cities.positions import (
    all_on_one_road,
    awaited,
    linked_through_cy,
    neighbours,
    position,
    trading_phase,
)


def traded(table):
    """The gold made by trades alone, since a finished phase runs on into the next round's income."""
    return [max(row) for row in table.state.trade_income]


def test_linked_cities_trade_directly():
    table = neighbours()
    said = table.send("ann", "trade bob keep 2")
    assert "Offer 1, a3 with d2: ann +2, bob +1." in said.public
    assert 'bob, ann offers you +1 gold (ann +2) for a3 with d2. Try "accept 1" or "reject 1".' in said.public
    assert table.state.gold == [0, 0]
    assert "bob accepts: ann has 2, bob 1. Round 2." in table.send("bob", "accept").public


@pytest.mark.parametrize(
    ("city", "roads"), [("f2", "a1 a2 c2 d2 e2 d3"), ("e3", "a1 a2 b2 c3 d3")], ids=["a gap", "a corner"]
)
def test_trading_is_skipped_when_the_road_is_broken_by(city, roads):
    said = position("a3", city, roads=roads, gold=3, mover=1).send("bob", "done")
    assert said.public.startswith("Round 2.")


def test_a_route_through_a_third_players_city_needs_their_consent():
    table = linked_through_cy()
    refusal = table.refusal("ann", "trade bob keep 2")
    assert "through a city of cy" in refusal and '"trade bob keep 1 via cy 1"' in refusal
    table.send("ann", "trade bob keep 1 via cy 1")
    assert "still needs cy" in table.send("bob", "accept").public
    assert table.state.gold == [0, 0, 0]
    assert "ann has 1, bob 1, cy 1." in table.send("cy", "accept").public


def test_passing_a_trade_on_does_not_use_a_city_up():
    table = trading_phase("a1 a3", "e1", "c1", roads="b1 d1 a2")
    table.send("ann", "trade bob keep 1 via cy 1")
    table.send("bob", "accept")
    table.send("cy", "accept")
    assert table.state.used_cities == ["a1", "e1"]
    assert "c1 with a3" in table.send("cy", "trade ann keep 2").public


def test_a_used_city_still_carries_traffic():
    table = trading_phase("a1 a3", "e1", "c1", roads="b1 d1 a2")
    table.send("ann", "trade cy keep 2")
    table.send("cy", "accept")
    assert "a3 with e1 via cy" in table.send("ann", "trade bob keep 1 via cy 1").public


@pytest.mark.parametrize("city", ["c1", "d3"])
def test_a_route_passes_freely_through_the_traders_cities_and_each_city_trades_once(city):
    table = trading_phase("a3 f2", "c1 d3", roads="a1 b1 e1 a2 c2 e2 c3")
    assert "No route joins f2" in table.refusal("ann", "trade bob keep 2 from f2")
    assert f"a3 with {city}" in table.send("ann", f"trade {city} keep 2").public
    assert "Round 2." in table.send("bob", "accept").public


def test_every_intermediary_consents_and_is_paid_once():
    table = trading_phase("a1", "i1", "c1 g1", "e1", roads="b1 d1 f1 h1")
    assert "a city of dee" in table.refusal("ann", "trade bob keep 1 via cy 1")
    table.send("ann", "trade bob keep 1 via dee 0 via cy 1")
    for name in ("dee", "cy", "bob"):
        assert traded(table) == [0, 0, 0, 0]
        table.send(name, "accept")
    assert traded(table) == [1, 1, 1, 0]


def test_either_of_two_ways_round_will_do_but_not_both():
    table = trading_phase("a1", "c3", "c1", "a3", roads="b1 c2 a2 b3")
    assert "does not need dee" in table.refusal("ann", "trade bob keep 1 via cy 1 via dee 0")
    table.send("ann", "trade bob keep 1 via cy 1")
    table.send("cy", "reject")
    assert "via dee" in table.send("ann", "trade bob keep 1 via dee 1").public


@pytest.mark.parametrize("keep", [0, 3])
def test_a_share_may_be_nothing(keep):
    table = neighbours()
    table.send("ann", f"trade bob keep {keep}")
    table.send("bob", "yes")
    assert traded(table) == [keep, 3 - keep]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("trade bob keep 4", "from 0 to 3"),
        ("trade bob keep -1", "only 3 gold"),
        ("trade bob keep 1.5", "from 0 to 3"),
        ("trade bob keep 3 via cy 1", "only 3 gold"),
        ("trade bob keep 1 via cy", "a player and their fee"),
        ("trade me keep 2", "with yourself"),
        ("trade a3 keep 2", "with yourself"),
        ("trade j9 keep 2", "no city on j9"),
        ("trade cy keep 2 from f1", "You have no city on f1"),
        ("trade cy keep 1 via bob 1", "does not need bob"),
        ("trade bob keep 1 via cy 1 via cy 0", "intermediary is named once"),
        ("trade bob keep 1 via bob 1", "neither of the two traders"),
        ("accept", "No offer awaits"),
    ],
)
def test_a_bad_offer_is_refused_with_its_cause(line, cause):
    assert cause in linked_through_cy().refusal("ann", line)


def test_the_rules_refuse_a_negative_share_that_bypasses_the_parser():
    with pytest.raises(Refusal, match="only 3 gold"):
        Cities().apply(neighbours().state, 0, Trade(partner=1, keep=-1), Play(lambda stream: None))


def test_unnamed_cities_are_the_first_unused_pair_in_reading_order():
    table = all_on_one_road()
    assert "a1 with e1" in table.send("ann", "trade bob keep 2").public
    table.send("bob", "accept")
    assert "a1 has already traded" in table.refusal("ann", "trade bob keep 2 from a1")
    assert "c1 with g1" in table.send("ann", "trade with Bob, I keep two").public


def test_one_offer_at_a_time_is_open_to_each_partner():
    table = all_on_one_road()
    table.send("ann", "trade bob keep 2")
    assert "offer 1 to bob is still open" in table.refusal("ann", "trade g1 keep 1 from c1")
    table.send("ann", "trade cy keep 2")
    assert len(table.state.offers.open) == 2


def test_an_offer_lapses_when_one_of_its_cities_is_used():
    table = all_on_one_road()
    table.send("ann", "trade bob keep 2; trade cy keep 2")
    assert "Offer 2 lapses" in table.send("bob", "accept").public
    assert table.state.offers.open == []


def test_any_party_can_reject_an_offer_and_the_proposer_is_asked_again():
    table = linked_through_cy()
    table.send("ann", "trade bob keep 1 via cy 1")
    table.send("bob", "accept")
    assert 'cy rejects offer 1. ann, your offer? Try "done" or "trade cy keep 1".' in table.send("cy", "reject").public
    assert (table.state.offers.open, table.state.gold) == ([], [0, 0, 0])


def test_several_offers_are_answered_by_number_and_before_anything_else():
    table = all_on_one_road()
    table.send("ann", "trade cy keep 2")
    table.send("bob", "trade i3 keep 1")
    assert [prompt.provoked for prompt in table.prompts("cy")] == [True, True, False]
    assert "1 or 2" in table.refusal("cy", "accept")
    table.send("cy", "accept offer 2")
    assert table.state.gold == [0, 1, 2]


def test_a_player_makes_eight_offers_a_round():
    table = neighbours()
    for _ in range(8):
        table.send("ann", "trade bob keep 3")
        table.send("bob", "reject")
    assert "all 8 of your offers" in table.refusal("ann", "trade bob keep 2")
    assert awaited(table) == [(1, "trade")]


def test_after_done_a_player_answers_offers_but_makes_none():
    table = neighbours()
    assert "with 1 city untraded, but can still answer" in table.send("ann", "done").private["ann"]
    assert "only answer" in table.refusal("ann", "trade bob keep 2")
    table.send("bob", "trade ann keep 2; done")
    assert awaited(table) == [(0, "answer an offer")]
    table.send("ann", "accept")
    assert traded(table) == [1, 2]


def test_trading_ends_when_all_who_could_trade_are_done():
    table = trading_phase("a3", "d2", "h8", roads="b2 c2 b3")
    table.send("ann", "done")
    assert "bob is done, with 1 city untraded. Round 2." in table.send("bob", "done").public


def test_trading_ends_after_two_minutes_and_silence_is_refusal():
    table = neighbours()
    timer = Cities().timer(table.state)
    table.send("ann", "trade bob keep 2")
    assert timer.seconds == 120 and Cities().timer(table.state) == timer
    assert "Trading time is up. Offer 1 lapses. Round 2." in table.timeout().public
    assert traded(table) == [0, 0]


def test_an_away_player_is_done_and_rejects_offers():
    table = neighbours()
    table.timeout("bob")
    table.send("ann", "trade bob keep 0")
    assert "bob rejects offer 1." in table.timeout("bob").public
    assert awaited(table) == [(0, "trade")]


def test_a_view_is_not_changed_by_later_answers():
    table = linked_through_cy()
    table.send("ann", "trade bob keep 1 via cy 1")
    view = table.view()
    table.send("bob", "accept")
    table.send("cy", "reject")
    assert [offer.awaited for offer in view.offers.open] == [[1, 2]]
