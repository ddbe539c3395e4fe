"""People's own words, questions, hints and undo."""

from random import Random

import pytest

from gm_bot.api._text import fill_names
from gm_bot.games.startups.rules.board import STARTUPS
from gm_bot.referee.results import audit


class Solo:
    """ann against one computer."""

    def __init__(self, world, game, options=""):
        self.world, self.ann = world, world.enter("ann")
        self.ann.send(f"start {game} bots=1 pace=off {options}")
        self.table = world.table()
        self.seat = self.table.seat_named("ann")

    def choices(self):
        return self.table.match.choices_of(self.seat)

    def play_until(self, start):
        """Returns the first choice that begins so."""
        rng = Random(1)
        while not (found := [each.command for each in self.choices() if each.command.startswith(start)]):
            prompt = self.table.prompts_of(self.seat)[0]
            text = self.table.rules.players["obvious"](self.table.match.view(self.seat), prompt, rng)
            self.ann.send(fill_names(text, self.table.record.name_of))
            self.world.wait(0.1, step=0.1)
        return fill_names(found[0], self.table.record.name_of)

    def moves_made_by(self, *lines):
        before = self.table.record.entries
        for line in lines:
            self.ann.send(line)
        entries = list(self.world.storage.journal(1))[before:]
        return [
            self.table.match.move_of(each.action) for each in entries if each.action and each.action.seat == self.seat
        ]

    def parsed(self, line):
        return [self.table.parser(self.seat).parse(text) for text in line.split(";")]


# The game, the choice to play up to, what is typed, and what it means; {} is that choice's last word.
CERTAIN = [
    ("simcapitalism", "buy", "grab two factories", "buy 2"),
    ("simcapitalism", "buy", "2 factories please", "buy 2"),
    ("simcapitalism", "buy", "buy 1 no bid", "buy 1; bid none"),
    ("simcapitalism", "buy", "bid none buy 1", "bid none; buy 1"),
    ("simcapitalism", "buy", "buy 0 bid none", "buy 0; bid none"),
    ("startups", "buy", "I'll leave it", "pass"),
    ("simcapitalism", "buy", "nothing else", "done"),
    ("simcapitalism", "buy", "no bid, a couple of factories", "bid none; buy 2"),
    ("simcapitalism", "buy", "skip this round", "done"),
    ("simcapitalism", "buy", "another factory", "buy 1"),
    ("simcapitalism", "buy", "I'll sit this one out", "done"),
    ("startups", "buy", "leave it", "pass"),
    ("technopoly", "name", "I should like to call it Rocket Sauce please", "name Rocket Sauce"),
    ("technopoly", "name", "the name is Goo", "name Goo"),
    ("titanomachia", "move", "that will be all, thanks", "done"),
    ("cities", "place", "{}", "place {}"),
    ("cities", "build road", "lay a road on {}", "build road {}"),
    ("cities", "build road", "{} road", "build road {}"),
    ("startups", "buy", "I'll take it", "buy"),
    ("startups", "buy", "nope", "pass"),
    ("technopoly", "build", "produce one robot", "build 1 robot"),
    ("cities", "place", "start on {}", "place {}"),
    ("technopoly", "build", "create another robot", "build 1 robot"),
    ("titanomachia", "scan", "aim at {}", "scan {}"),
]


@pytest.mark.parametrize(("game", "start", "typed", "meant"), CERTAIN)
def test_a_certain_reading_is_carried_out(world, game, start, typed, meant):
    solo = Solo(world, game)
    last = solo.play_until(start).split()[-1]
    assert solo.moves_made_by(typed.format(last)) == solo.parsed(meant.format(last))


OFFERED = [
    ("titanomachia", "bid", "eleven points", "bid 11"),
    ("simcapitalism", "buy", "buyy 1", "buy 1"),
    ("simcapitalism", "buy", "could I buy 2?", "buy 2"),
    ("cities", "place", "plcae {}", "place {}"),
    ("technopoly", "build", "robots", "build all robots"),
    ("cities", "place", "the first one", "place {}"),
    ("simcapitalism", "buy", "maybe 2 factories", "buy 2"),
    ("cities", "place", "not a1, {} looks better", "place {}"),
    ("startups", "roll", "no just roll", "roll"),
    ("technopoly", "build", "pass", "done"),
    ("simcapitalism", "buy", "skip the fuss, buy 1", "buy 1"),
    ("simcapitalism", "buy", "I won't bid", "bid none"),
    ("simcapitalism", "buy", "not bidding", "bid none"),
    ("cities", "build road", "next player", "done"),
    ("startups", "buy", "I don't want it", "pass"),
    ("technopoly", "invent", "invent a fuel called Peat", "invent; name Peat"),
    ("startups", "roll", "go", "roll"),
    ("titanomachia", "bid", "3", "bid 3"),
]


@pytest.mark.parametrize(("game", "start", "typed", "meant"), OFFERED)
def test_a_likely_reading_is_only_offered_and_yes_carries_it_out(world, game, start, typed, meant):
    solo = Solo(world, game)
    last = solo.play_until(start).split()[-1]
    assert (
        solo.moves_made_by(typed.format(last)) == [] and f'Did you mean "{meant.format(last)}"?' in solo.ann.private[-1]
    )
    assert solo.moves_made_by("no", typed.format(last), "history", "yes") == []
    assert solo.moves_made_by(typed.format(last), "yes please") == solo.parsed(meant.format(last))


@pytest.mark.parametrize(
    "line", ["don't buy 2", "buy 2 is what bob did lol", "not 2", "remind me", "leav", "quti", "save me"]
)
def test_talk_spends_nothing_and_no_guess_gives_a_game_up(trio, line):
    answer = trio[0].send(line)
    assert (
        answer and "you buy 2" not in answer and not any(f'"{word}' in answer for word in ("leave", "resign", "quit"))
    )


def test_a_direction_and_a_distance_name_a_square(world):
    solo = Solo(world, "titanomachia")
    solo.play_until("move")
    assert "leave the board" in solo.ann.send("move left 9")
    assert "ann moves to e3" in solo.ann.send("move up 2")


def test_a_verb_for_fuel_offers_no_robots(world):
    solo = Solo(world, "technopoly")
    solo.play_until("invent")
    assert "Did you mean" not in solo.ann.send("dig")
    solo.ann.send("invent; name Peat")
    assert '"mine all peat"' in solo.ann.send("dig") and '"build' not in solo.ann.private[-1]


def test_words_before_the_only_verb_are_no_order_of_their_own(world):
    solo = Solo(world, "technopoly")
    solo.play_until("invent")
    solo.ann.send("invent; name Peat; done")
    solo.play_until("mine all")
    assert solo.moves_made_by("all robots mine peat") == [] and '"mine all peat"?' in solo.ann.private[-1]


def test_yes_answers_the_bots_offer_before_the_games_earlier_question(world):
    solo = Solo(world, "startups")
    solo.play_until("buy")
    assert solo.moves_made_by("I can't afford it") == [] and 'Did you mean "pass"?' in solo.ann.private[-1]
    assert solo.moves_made_by("yes") == solo.parsed("pass")


def test_a_host_command_among_other_words_acts_only_if_it_is_plainly_asked_for(world):
    solo = Solo(world, "simcapitalism")
    solo.ann.send("buy 1")
    for talk in ("is something wrong?", "that was not a mistake", "I will never give up"):
        assert not any(word in solo.ann.send(talk) for word in ("takes back", "undo", "resign"))
    assert 'Did you mean "undo"?' in solo.ann.send("my income looks wrong")
    assert 'Did you mean "abort"?' in solo.ann.send("cancel the game")
    assert solo.ann.send("enough tips, thanks") == "No more tips."
    assert '"pause"?' in solo.ann.send("could we pause") and "is paused" in solo.ann.send("let's pause")


def test_a_question_about_the_position_shows_it(world):
    solo = Solo(world, "titanomachia")
    solo.play_until("move")
    assert solo.ann.send("where's the map?") == solo.ann.send("board")
    assert solo.ann.send("what is on e5") == solo.ann.send("look e5")
    assert "gatling" in solo.ann.send("what weapons do I have")
    assert all(f'"{word} ' in solo.ann.send("moves") for word in ("move", "scan", "shield", "fire"))


def test_of_two_things_in_a_question_the_subject_is_the_one_that_speaks_of_the_other(world):
    assert "price" in Solo(world, "startups").ann.send("how much is the fee on pwc")


def test_the_words_round_an_invitation_are_not_taken_for_players(world):
    ann, _ = world.enter("ann", "bob")
    assert ann.say("!play despacito") == ann.say("!weather in cities") == ""
    assert "Cities:" in ann.say("!how do you play cities")
    assert 'Did you mean "!start cities bob dee"?' in ann.say("!can we play a quick game of cities with bob and dee")
    ann.say("!i want to play cities against two computers")
    assert sorted(seat.name for seat in world.table().record.seats) == ["ann", "cpu1", "cpu2"]


def test_a_secret_order_in_other_words_is_not_counted_in_the_channel_either(trio):
    assert trio[0].say("!grab two factories") == "" and "Others could see" in trio[0].private[-1]


@pytest.mark.parametrize(
    ("question", "expected"),
    [("what is prestige?", "most prestige wins"), ("info science", "scores 2"), ("how much have I got", "cash 2"),
     ("how many factories has bob got", "bob:"), ("what did I miss", "Round 1"), ("why is my income that low", "drew"),
     ("how do I bid", "bid TYPE AMOUNT"), ("what can I do", "You can send"), ("rules factories", "10")],
)  # fmt: skip
def test_a_question_gets_its_answer(trio, question, expected):
    for player in trio:
        player.send("done")
    assert expected in trio[0].send(question)


@pytest.mark.parametrize("game", ["simcapitalism", "technopoly", "startups", "cities", "titanomachia"])
def test_info_works_on_every_named_thing_and_a_first_game_teaches_until_told_not_to(world, game):
    solo = Solo(world, game)
    for name in list(solo.table.rules.glossary(solo.table.match.view(None)))[::3]:
        world.wait(0.1, step=0.1)
        answer = solo.ann.send(f"info {fill_names(name, solo.table.record.name_of)}")
        assert answer and "nothing called" not in answer and "For example" not in answer, name
    assert '"tips off"' in "".join(solo.ann.private)
    solo.ann.send("tips off")
    told = len(world.said)
    world.play_out(until=lambda: solo.table.record.entries > 12)
    assert not any("Tip:" in text for _, text in world.said[told:])


def test_a_hint_is_private_has_a_reason_and_can_be_taken_with_yes(world):
    solo = Solo(world, "cities")
    assert solo.ann.say("!hint") == ""
    command, reason = solo.ann.private[-1].removeprefix('I would send "').split('". ')
    assert reason and solo.moves_made_by("yes") == solo.parsed(command)


@pytest.mark.parametrize(("option", "advises"), [("", False), ("hints=yes", True), ("bots=1", True)])
def test_in_a_rated_game_a_hint_is_only_the_legal_moves(world, option, advises):
    ann, _ = world.enter("ann", "bob")
    ann.send(f"start bob {option}")
    answer = ann.send("hint")
    assert ("I would send" in answer) == advises != ("You can send" in answer)


def test_yes_and_no_answer_a_confirmation_and_a_vote(world, trio):
    ann, bob, cy = trio
    ann.send("abort")
    assert "has failed" in bob.say("!no")
    ann.send("pause")
    bob.say("!yes")
    assert "is paused" in cy.send("ok")
    cy.send("I give up")
    assert "cy resigns" in cy.send("yes")


def test_a_table_is_got_together_in_everyday_words(world):
    ann, bob = world.enter("ann", "bob")
    ann.say("!start titan")
    bob.say("!me too")
    assert "Titanomachia, game 1" in ann.say("!go")
    ann.send("resign yes")
    assert "game 2" in bob.say("!play again") and "cpu2" in world.enter("cy").say("!play startups with 2 easy bots")
    assert world.table(3).record.level == "easy"


def test_a_slow_game_is_kept_moving_in_everyday_words(world):
    ann, bob, cy = world.enter("ann", "bob", "cy")
    ann.say("!start bob pace=daily")
    assert "bob: the table is waiting" in ann.say("!poke bob")
    assert '"notify on"' in bob.send("remind me") and "I will tell you" in bob.send("yes")
    assert '"!sub bob me"' in cy.say("!could I stand in for bob?") and "not away" in cy.say("!yes")


def test_a_mistake_made_in_the_channel_of_an_open_game_is_answered_there(world):
    solo = Solo(world, "cities")
    assert solo.ann.say("!build city z99").startswith("ann: ")


def test_looking_is_not_playing(trio):
    trio[1].send("status; score; history")
    assert "not playing after all" in trio[1].send("leave")


class TestUndo:
    def verifies(self, world):
        for user in world.users:
            user.send("abort")
        record = audit.export(world.table().record, world.storage.journal(1))
        return record.format == 2 and len(audit.verify(record, world.table().rules).passed) == 3

    @pytest.mark.parametrize("restarts", [False, True])
    def test_against_computers_it_goes_back_whatever_followed(self, world, restarts):
        solo = Solo(world, "cities")
        before = solo.table.match.snapshot
        solo.ann.send(solo.play_until("place"))
        if restarts:
            world.restart()
        assert '"undo"?' in solo.ann.send("oops, wrong square") and "takes back a move" in solo.ann.send("yes")
        assert world.table().match.snapshot == before and self.verifies(world)

    @pytest.mark.parametrize("rival_has_moved", [False, True])
    def test_a_rivals_secret_move_neither_stops_it_nor_is_lost_by_it(self, world, trio, rival_has_moved):
        ann, bob, _ = trio
        ann.send("buy 2")
        if rival_has_moved:
            bob.send("buy 1")
        told, public = len(bob.private), world.public
        assert ann.send("undo").startswith("Your last move is taken back. Round 1/10: cash 20")
        assert (len(bob.private), world.public) == (told, public) and "buy 2" not in ann.send("score")
        assert ("You buy 1 factory" in bob.send("status")) == rival_has_moved and self.verifies(world)

    def test_among_people_a_move_stands_once_play_has_gone_on_or_dice_were_rolled(self, world):
        ann, bob = world.enter("ann", "bob")
        ann.send("start bob")
        ann.send("done")
        bob.send("done")
        assert (
            "stands" in bob.send("undo")
            and "taken back" in ann.send("undo")
            and world.table().match.turn == "Round 2/10"
        )

    def test_the_clock_runs_on(self, world, trio):
        world.wait(100, step=10)
        trio[0].send("done")
        assert trio[0].send("undo").endswith("(80 s)")


def test_an_order_that_cannot_be_afforded_is_refused_and_not_taken_for_none(trio):
    for kind in ("art", "science", "government"):  # whichever is on offer
        trio[0].send(f"bid {kind} 15")
    answer = trio[0].send("grab a factory")
    assert "A factory costs 10" in answer and "You buy" not in answer


def test_an_offer_that_was_never_said_cannot_be_agreed_to(world):
    solo = Solo(world, "simcapitalism")
    assert solo.moves_made_by(*(f"blah {word}" for word in "abcdefg"), "maybe 2 factories", "ok") == []


def test_a_correction_mends_what_was_offered(world):
    solo = Solo(world, "simcapitalism")
    solo.play_until("bid")
    kind = next(iter(world.table().match.view(0).offer))
    assert solo.moves_made_by(f"maybe 14 on {kind}") == [] and f'"bid {kind} 14"' in solo.ann.private[-1]
    assert solo.moves_made_by("no, make it 13") == solo.parsed(f"bid {kind} 13")


def test_a_bargain_is_shown_from_both_sides_and_sent_by_a_yes(world):
    solo = Solo(world, "technopoly")
    solo.play_until("build")
    assert solo.moves_made_by("I'll give you a robot for a card") == []
    assert "You give 1 Robot, and cpu1 gives any card." in solo.ann.private[-1]
    assert solo.moves_made_by("yes")[:1] == solo.parsed("trade cpu1 give 1 robots get card")


def test_a_name_is_a_name_whatever_words_it_has(world):
    solo = Solo(world, "technopoly")
    solo.play_until("invent")
    solo.ann.send("invent; name Now or Never; done")
    assert len(solo.moves_made_by(solo.play_until("mine"))) == 1


@pytest.mark.parametrize(
    ("game", "question", "figure"),
    [("startups", "how much am I worth", "is worth £150,000"), ("cities", "how far am I from winning", "100 gold")],
)
def test_a_question_about_oneself_gets_the_figure(world, game, question, figure):
    assert figure in Solo(world, game).ann.send(question)


@pytest.mark.parametrize("line", ["start a tournament", "start cities next week", "start unrated cities"])
def test_a_stray_word_after_start_begins_nothing(world, line):
    ann = world.enter("ann")
    assert "Did you mean" in ann.send(line) and world.table() is None
    ann.send("yes")
    assert [seat.name for seat in world.table().record.seats] == ["ann"]


def test_a_second_order_may_point_at_the_first_ones_square(world):
    solo = Solo(world, "titanomachia")
    square = solo.play_until("move").split()[-1]
    assert solo.moves_made_by(f"scan {square} and move there") == solo.parsed(f"scan {square}; move {square}")


def test_why_not_gets_the_rules_own_reason_and_changes_nothing(world):
    solo = Solo(world, "titanomachia")
    solo.play_until("move")
    assert solo.moves_made_by("why can't I shoot him") == [] and "Range" in solo.ann.private[-1]
    assert "I don't understand" in solo.ann.send("what happens if it rains?")


def test_going_on_with_a_paused_game_offers_to_resume_it(world):
    solo = Solo(world, "startups")
    solo.play_until("roll")
    solo.ann.send("pause")
    assert 'Did you mean "resume"?' in solo.ann.send("continue") and "goes on" in solo.ann.send("yes")


@pytest.mark.parametrize(
    ("line", "expected"),
    [("!anyone for cities?", '"!start cities"?'), ("!teach me cities", '"!start cities bots=1"?'),
     ("!can I join", "No such table is open")],
)  # fmt: skip
def test_asking_round_for_a_game_is_answered(world, line, expected):
    assert expected in world.enter("ann").say(line)


def test_yes_takes_the_name_that_the_rules_suggest(world):
    solo = Solo(world, "technopoly")
    solo.play_until("build")
    assert solo.moves_made_by("build 2 rowbotts") == [] and 'Did you mean "build 2 robots"?' in solo.ann.private[-1]
    assert solo.moves_made_by("yes") == solo.parsed("build 2 robots")


def test_a_roll_that_may_end_the_game_is_still_named_as_the_thing_to_send(world):
    solo = Solo(world, "startups")
    solo.play_until("roll")
    state = solo.table.match.state
    state.cash[solo.seat] = 0
    state.owners = [1 - solo.seat if square in STARTUPS else None for square in range(len(state.owners))]
    solo.table.match.settle()
    assert solo.choices()[0].ends_game and '"roll"' in solo.ann.send("xyzzy plugh")
