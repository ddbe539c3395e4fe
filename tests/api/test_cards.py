from random import Random

import pytest
from eights import CrazyEights

from gm_bot.api import Deck, Hands, Play, PlayingCard, Refusal, Words
from gm_bot.engine.parser import Parser
from gm_bot.engine.typing_noise import clean

DECK = Deck()


def parse(text):
    return Parser(CrazyEights.commands, ["ann", "bob"], 0).parse(clean(text))


def deal(seed=0, cards=DECK.cards, each=5):
    return Hands.deal(cards, 3, each, Play.scratch(Random(seed)).dice("deal"))


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("QS", "QS, qs, sq, Q♠, ♠Q, Q♠️, queen of spades, the Queen of Spades., a queen of spades, q spade, q s"),
        ("2C", "two of clubs, 2 of clubs, 2c, 2 clubs"),
        ("10H", "10h, TH, h10, ten of hearts, 10 ♥"),
        ("AS", "as, ace of spades, a of spades, an ace of spades"),
    ],
)
def test_a_card_is_read_as_people_write_it(card, spellings):
    assert {parse(f"play {spelling}").card for spelling in spellings.split(", ")} == {card}


def test_every_card_is_read_by_both_its_names():
    assert len(set(DECK.cards)) == 52
    for card in DECK.cards:
        assert parse(f"play {card}").card == parse(f"play {DECK.name(card)}").card == card


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("play queen", '"queen" needs a suit after it: clubs, diamonds, hearts or spades. You can send "play QS".'),
        ("play 11h", '"11h" is not a card. You can send "play QS".'),
        ("play quen of spades", 'Did you mean "play queen of spades"?'),
        ("play", "CARD is missing"),
    ],
)
def test_a_misread_card_gets_its_cause_and_a_cure(text, reason):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    assert reason in str(refusal.value)


def test_a_deck_has_its_own_ranks_and_order():
    deck = Deck("9 J Q K 10 A")
    assert deck.sorted(["10S", "KS", "AC"]) == ["AC", "KS", "10S"] and deck.strength("10S") == 5
    assert PlayingCard(deck).read(Words("2c")) is None
    assert "no two of clubs" in PlayingCard(deck).doubt("2c", Words("2c")).cause
    with pytest.raises(ValueError, match="choose ranks from"):
        Deck("1 2 3")


def test_a_deal_uses_each_card_once_and_a_draw_takes_what_there_is():
    hands = deal()
    assert [len(hand) for hand in hands.held] == [5, 5, 5] and hands != deal(seed=1)
    assert len(hands.draw(1, 99)) == 37 and hands.draw(1) == []
    assert DECK.sorted(card for hand in hands.held for card in hand) == list(DECK.cards)
    with pytest.raises(ValueError, match="52 cards cannot make 3 hands of 18"):
        deal(each=18)


def test_a_seat_sees_its_own_hand_and_the_played_cards():
    hands = deal()
    hands.play(2, card := hands.held[2][0])
    seen = hands.seen_by(0)
    assert seen.own == hands.held[0] and seen.played == [card] and hands.seen_by(None).own == []
    assert {*seen.held[1], *seen.held[2], *seen.stock} == {"?"} and len(seen.held[2]) == 4


def test_imagined_hands_hold_the_unseen_cards_copies_included_and_share_nothing():
    cards = ["guard"] * 8 + ["priest", "baron", "king"]
    hands = deal(cards=cards, each=2)
    hands.play(1, hands.held[1][0])
    seen = hands.seen_by(0)
    worlds = [seen.imagined(cards, Random(seed)) for seed in range(10)]
    assert len({world.model_dump_json() for world in worlds}) > 1
    for world in worlds:
        assert world.seen_by(0) == seen
        assert sorted(card for pile in (*world.held, world.stock, world.played) for card in pile) == sorted(cards)
        world.play(0, world.held[0][0])
    assert seen == hands.seen_by(0)
