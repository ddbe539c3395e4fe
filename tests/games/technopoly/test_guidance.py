"""Choices, prompts, lessons and explanations."""

from itertools import product

import pytest

from gm_bot.api import Refusal, who
from gm_bot.engine.options import options_for
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.games.technopoly import Technopoly
from gm_bot.games.technopoly.commands.design import PlayCard
from gm_bot.games.technopoly.commands.trades import Accept, Reject, Trade
from gm_bot.games.technopoly.commands.work import Invent
from gm_bot.games.technopoly.game import MOVES
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.state import TechnopolyOptions
from tests.games.technopoly.positions import ArrangedTable, StockedTechnopoly

RULES = Technopoly()


def choice(table, name, label):
    return next(each for each in table.choices(name) if each.label == label)


def filled(move, *values):
    """What the page sends for those values, each of which its blank must offer."""
    for blank, value in zip(move.blanks, values, strict=True):
        assert value in (blank.words or range(blank.low, blank.high + 1))
    return move.pattern.format(*values).replace(who(0), "ann").replace(who(1), "bob")


def test_every_kind_of_move_is_among_the_choices_at_some_time():
    unseen = set(MOVES)
    for seats, seed in product((3, 2), range(3)):
        game = SelfPlay(StockedTechnopoly(), ["random"] * seats, TechnopolyOptions(), seed)
        for _step in game.steps():
            for prompt in game.match.prompts.values():
                moves = game.match.choices_of(prompt.seat)
                heads = {move.command.split()[0]: move.command for move in moves}
                unseen -= {type(game.parser(prompt.seat).parse(command)) for command in heads.values()}
            if not unseen:
                return
    raise AssertionError(f"never offered: {unseen}")


def test_a_trade_is_composed_from_blanks():
    table = ArrangedTable().define("Coal", ann=5).define("Oil", by="bob").deal(ann="slow")
    offer = choice(table, "ann", "Offer bob a trade")
    table.send("ann", filled(offer, 3, "coal", "card slow hidden", 0, "robots", "share oil"))
    table.send("bob", table.choices("bob")[0].command)
    assert (table.has("bob", "coal"), table.hand("bob"), table.rights("oil")) == (3, [Card.SLOW], ["ann", "bob"])


def test_a_machine_is_aimed_from_blanks():
    table = ArrangedTable().define("Coal", ann=5).define("Oil").define("Still", "convertor destroyer", ann=3)
    table.send("ann", filled(choice(table, "ann", "Run Still (Convertor)"), 2, "coal", "oil"))
    table.send("ann", filled(choice(table, "ann", "Run Still (Destroyer)"), 1, f"on {who(1)} robots"))
    assert (table.has("ann", "oil"), table.has("bob", "robot")) == (2, 1)


def test_an_offer_that_cannot_be_met_is_only_rejected():
    table = ArrangedTable().define("Coal", ann=1, bob=1).define("Wax", "1c", fuel="coal")
    table.send("ann", "trade bob give 1 coal; mine wax")
    assert table.prompt("bob").endswith('You cannot accept it as things stand. Try "reject ann".')


def test_only_the_move_that_brings_on_the_end_roll_warns_of_it():
    table = ArrangedTable().at_round(11)
    assert not any(each.ends_game for each in table.choices("ann"))
    table.send("ann", "done")
    assert [each.command for each in table.choices("bob") if each.ends_game] == ["done", "draw"]
    assert "55% chance" in choice(table, "bob", "End turn").preview
    assert "a 55% chance that the game is over" in table.prompt("bob")


def test_a_turn_that_ends_with_idle_robots_says_so():
    said = ArrangedTable(robots=8).send("ann", "build robot; done")
    assert 'You end your turn with 7 Robots idle. "undo" takes that back.' in said.private["ann"]
    assert "idle" not in ArrangedTable().send("ann", "build all robots; done").private["ann"]


def test_an_order_that_plays_a_card_declares_that_it_showed_a_secret():
    game = SelfPlay(RULES, ["random"] * 2, TechnopolyOptions(), 0)
    assert Invent.undoable and not PlayCard.undoable
    assert game.send(0, f"invent {game.match.state.hands[0][0]}").outcome.reveals


def test_losses_since_your_last_turn_open_your_next_prompt_and_no_later_one():
    table = ArrangedTable().define("Egg", "fragile", bob=5)
    said = table.send("ann", "attack egg with 2; attack egg; done")
    assert "You lost 3 Egg (destroyed by ann)." in said.private["bob"]
    table.go_round()
    assert "You lost" not in table.send("ann", "done").private["bob"]


@pytest.mark.parametrize("line", ["scrap it", "cancel"])
def test_a_spoilt_invention_can_be_scrapped(line):
    table = ArrangedTable().deal(ann="plentiful slow", bob="polluting")
    table.send("ann", "invent plentiful")
    table.send("bob", "play polluting")
    table.send("ann", line)
    assert ([kind.name for kind in table.board.kinds[1:]], table.awaited()) == (
        ["Fuel-1", "Waste-2"],
        [("ann", "take a turn")],
    )


def test_counts_may_be_given_as_people_say_them():
    table = ArrangedTable().define("Gold")
    table.send("ann", "mine gold with all robots")
    assert table.has("ann", "gold") == 10
    table = ArrangedTable().give("bob", robot=40)
    table.send("ann", "attack all bob robots")
    assert table.has("bob", "robot") == 30


def test_the_time_warning_depends_on_the_robots_left():
    table = ArrangedTable()
    assert "10 Robots with no task" in RULES.default(table.view("ann"), table.prompts("ann")[0])
    table.send("ann", "build all robots")
    assert "orders that you have given" in RULES.default(table.view("ann"), table.prompts("ann")[0])


def test_every_move_of_the_cpu_has_a_reason_and_every_lesson_comes_up():
    untaught = {term.name for term in RULES.terms if term.when} - {"cap", "autominer"}
    for rules, seed in ((RULES, 3), (StockedTechnopoly(), 0), (StockedTechnopoly(), 1)):
        game = SelfPlay(rules, ["cpu", "random", "cpu"], TechnopolyOptions(), seed)
        while not game.match.result:
            prompt = game.next_prompt()
            view = game.match.view(prompt.seat)
            untaught -= set(RULES.lessons(view, prompt))
            step = game.step(prompt)
            if prompt.seat != 1:
                move = game.match.move_of(step.action)
                assert RULES.reason(view, prompt, move).endswith(".")
    assert not untaught


def test_the_glossary_and_info_know_cards_terms_and_inventions():
    table = ArrangedTable().define("Moon Rock", "slow")
    glossary = RULES.glossary(table.view())
    assert {"moon rock", "robot", "1c*", "rapid-fire", "mining rights", "waste"} <= set(glossary)
    assert table.ask(None, "info stacks") == [glossary["stack"]]
    with pytest.raises(Refusal):
        table.ask(None, "info zebra")


def test_explanations_give_the_latest_score_attack_and_loss():
    table = ArrangedTable().define("Coal", bob=5).define("Tar", "pollutant", bob=2)
    table.rig("attack", 5, 5)
    table.send("ann", "attack coal with 2")
    why = RULES.explanations(table.view("bob"))
    assert "2 points: 4 Coal at 1 each and 2 Tar at -1 each" in why["score"]
    assert "(rolling 5, 5): 1 destroyed" in why["miss"]
    assert "lost 1 Coal" in why["lost"]


def test_an_owner_hears_in_private_that_their_type_was_changed():
    table = ArrangedTable(3).define("Orb", "mysterious", cy=4).deal(ann="pollutant")
    said = table.send("ann", "replace orb with pollutant")
    assert (said.private["cy"], "Orb" in said.private["bob"]) == ("ann has made your Orb Pollutant (scores -1).", False)


def test_once_the_game_may_end_a_way_to_score_is_advised_and_more_robots_are_not():
    assert 'Try "invent" or "done"' in ArrangedTable().at_round(11).prompt("ann")


def test_the_first_prompt_says_what_drawing_costs_and_does_not_advise_it():
    prompt = ArrangedTable().deal(ann="slow fixed inert").prompt("ann")
    assert "draw cards instead costs the whole turn" in prompt and '"draw"' not in prompt


def test_no_card_is_advised_that_would_do_nothing():
    table = ArrangedTable().deal(ann="plentiful", bob="slow 1a")
    table.send("ann", "invent plentiful")
    assert table.prompt("bob").endswith('Try "pass".')


@pytest.mark.parametrize(("seats", "variant", "seed"), [(2, "standard", 0), (3, "house", 1)])
def test_the_first_choice_is_the_hint(seats, variant, seed):
    game = SelfPlay(RULES, ["cpu"] * seats, options_for(RULES, {"variant": variant}), seed)
    while not game.match.result:
        prompt = game.next_prompt()
        first = game.match.choices(prompt)[0]
        assert first.command == game.step(prompt).text and first.preview
        assert (
            not first.blanks
            or first.pattern.format(*(blank.first for blank in first.blanks)).replace('"', "") == first.command
        )


@pytest.mark.parametrize(
    ("number", "terms", "why"),
    [
        (11, "give 9 robots get 1 coal", "this round may be the last"),
        (5, "give 1 tar", "harm"),
        (5, "give 1 coal", "costs you nothing"),
        (5, "give 1 coal get 2 coal", "not worth"),
    ],
)
def test_a_hint_gives_the_reason_that_holds(number, terms, why):
    table = ArrangedTable().at_round(number).define("Coal", ann=5, bob=5).define("Tar", "pollutant", ann=1)
    table.send("ann", f"trade bob {terms}")
    answer = Accept() if table.choice_of("cpu", "bob").startswith("accept") else Reject()
    assert why in RULES.reason(table.view("bob"), table.prompts("bob")[0], answer)


def test_a_counter_opens_on_the_terms_of_the_offer():
    table = ArrangedTable().define("Coal", ann=5).define("Oil", by="bob").deal(bob="slow")
    table.send("ann", "trade bob give 3 coal get share oil, card")
    table.send("bob", choice(table, "bob", "Counter").command.replace(who(0), "ann"))
    assert "you give 3 Coal, and you get shared rights to Oil and a hidden card" in table.prompt("ann")


def test_the_choices_stop_growing_however_much_has_been_invented():
    def size(inventions):
        table = ArrangedTable(robots=500)
        for number in range(inventions):
            name = "Thing " + "".join(chr(ord("a") + int(digit)) for digit in f"{number:03}")
            table.define(name, ["miner", "manipulator", "attacker", ""][number % 4], ann=3, bob=3)
        choices = [each for each in table.choices("ann") if each.form is not Trade]
        assert table.send("ann", "build 1 thing aaa").public  # the oldest can still be ordered
        return len(choices), max(len(blank.words) for each in choices for blank in each.blanks)

    assert size(252) == size(160)
