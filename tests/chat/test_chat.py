"""What people type, and what they get back."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_bot.commands.catalogue import COMMANDS


@pytest.mark.parametrize(
    "line",
    [
        "Buy 1", "buy  1. ", "!buy 1", "gm: buy 1", "gm buy 1", "/msg gm buy 1", "/buy 1", "\x02buy\x02 \x0304,011\x0f",
        "“buy 1”", "`buy 1`", "buy\u00a01", "ｂｕｙ　１", "buy ١", "b\u200buy 1", "[12:03] <ann> buy 1", "> buy 1",
        "please buy a factory", "I'd like to buy one", "1 buy", "buy 1;", "#table buy 1", "buy (1)!!",
    ],
)  # fmt: skip
def test_the_form_of_a_command_is_forgiven(trio, line):
    assert "you buy 1 factory" in trio[0].send(line)


@pytest.mark.parametrize(
    ("line", "expected"),
    [("?", "Now:"), ("commands", "Now:"), ("hi", "Now:"), ("", "Now:"), ("help Bid", "bid TYPE AMOUNT"),
     ("cash", "cash 20"), ("whose turn", "Waiting for ann, bob and cy"), ("Whose turn is it?", "Waiting for"),
     ("statsu", 'Did you mean "stat'), ("resing", '"help"'),
     ("buy2", 'Did you mean "buy 2"'), ("xyzzy", '"help"'), ("roll", "in SimCapitalism"),
     ("help rounds", "rounds=10"), ("help options", "pace=normal"), ("help bd", 'Did you mean "help bid"'),
     ("rules scoring", "5"), ("rules cities", "Cities:"), ("rules nonsense", "The topics are"),
     ("history 99", "1 to 20"), ("link", "turned off")],
)  # fmt: skip
def test_every_private_message_gets_a_useful_answer_and_spends_nothing(world, trio, line, expected):
    before = world.table().match.snapshot
    assert expected in trio[0].send(line)
    assert world.table().match.snapshot == before


@pytest.mark.parametrize("line", ["help target", "target nosuch"])
def test_an_example_names_a_rival_who_is_at_the_table(world, line):
    bob, _ = world.enter("bob", "zoe")
    bob.send("start zoe")
    answer = bob.send(line)
    assert '"target zoe"' in answer and not re.search(r'"target[^"]*(bob|cy)', answer)


def test_an_example_for_two_rivals_is_shown_to_someone_who_has_two(trio):
    assert '"target ann cy"' in trio[1].send("help target")


def test_joined_commands_stop_at_the_first_refusal_with_one_reply(trio):
    answer = trio[0].send("buy 1; buy 9; done")
    assert "you buy 1 factory" in answer and 'Stopped at "buy 9"' in answer and "\n" not in answer
    assert "Waiting for ann" in trio[0].send("status")


def test_joined_commands_stop_when_the_round_passes_on(trio):
    trio[1].send("done")
    trio[2].send("done")
    assert 'Stopped at "buy 1": play had moved on' in trio[0].send("done; buy 1")


def test_a_refusal_says_that_the_rest_of_the_line_was_dropped(trio):
    assert "rest of your line was dropped" in trio[0].send("buy 9; done")


def test_someone_who_plays_in_private_is_prompted_there_and_told_of_the_end(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start startups bob")
    bob.say("!status")
    told = len(bob.private)
    ann.private.clear()
    while not any("(3 min)" in line for line in ann.private):
        assert "ann is away" not in world.public
        world.wait(10, step=10)
    assert not any("(3 min)" in line for line in bob.private[told:])
    bob.say("!quit confirm")
    assert "Game 1 is over, won by ann" in ann.private[-1]


def _startups_in_private(world):
    """The first round is played, so that both are known to play in private."""
    users = world.enter("ann", "bob")
    users[0].send("start startups bob")
    world.wait(20)
    while len(world.chat.tables.of(world.table()).in_private) < 2:
        _make_the_first_choice(world, users)
        world.wait(5)
    return users


def _make_the_first_choice(world, users):
    """Returns the one who moved, and the one who is asked next."""
    table = world.table()

    def awaited():
        (prompt,) = table.prompts.values()
        return next(user for user in users if user.nick == table.record.name_of(prompt.seat))

    mover = awaited()
    mover.send("pass" if table.match.state.phase == "buy" else "roll")
    return mover, awaited()


def test_a_turn_that_passes_in_private_brings_the_news_to_one_and_no_advice_to_the_other(world):
    users, mover, asked = _startups_in_private(world), None, None
    while mover is asked:
        world.wait(5)
        mover, asked = _make_the_first_choice(world, users)
    assert mover.private[-1].startswith(mover.nick)
    assert mover.private[-1].endswith(f"Waiting for {asked.nick} to roll.")
    assert asked.private[-1].startswith(mover.nick)
    assert '"roll"' in asked.private[-1]
    assert '"!roll"' in world.heard()[-1]


def test_when_lines_are_short_the_channel_hears_several_private_moves_in_one_line(make_world):
    world = make_world(paced=True)
    users = _startups_in_private(world)
    before, moves = len(world.heard()), 12
    for _ in range(moves):
        _make_the_first_choice(world, users)
        while not all(clock.deadline for clock in world.table().record.clocks.values()):
            world.wait(0.25, step=0.25)
    world.wait(20)
    heard = world.heard()[before:]
    assert len(heard) <= moves / 2
    assert len(re.findall(" rolls | passes ", " ".join(heard))) == moves


def test_too_many_joined_commands_are_refused_whole(trio):
    assert "Nothing was counted" in trio[0].send("buy 1;" * 13)


@pytest.mark.parametrize("line", ["buy 2", "!buy 2", "gm: buy 2", "!buy -2", "buy 2 and done", " /msg gm buy 2"])
def test_a_secret_order_in_the_channel_is_not_counted_or_repeated(trio, line):
    assert trio[0].say(line) == ""
    assert "Others could see that" in trio[0].private[-1]
    assert "buy 2 factories" not in trio[0].send("status")


@pytest.mark.parametrize("line", ["gm everyone", "status", "buy me a drink", "!!!", "\x01ACTION bids\x01"])
def test_other_talk_is_ignored(world, trio, line):
    said = len(world.said)
    trio[0].say(line)
    assert len(world.said) == said


def test_another_bots_command_is_ignored_unless_a_player_sends_it(world, trio):
    watcher, said = world.enter("watcher"), len(world.said)
    for line in ("!weather", "!play some song", "!yes", "!hello"):
        watcher.say(line)
    assert len(world.said) == said
    trio[0].say("!weather")
    assert "I don't understand" in trio[0].private[-1]


def test_a_move_in_the_channel_without_its_prefix_gets_one_private_hint(world, trio):
    told = len(trio[0].private)
    assert trio[0].say("done") == trio[0].say("done") == ""
    assert trio[0].private[told:] == ['If that was a move: in the channel it needs a "!", as in "!done".']


def test_commands_quoted_in_the_channel_can_be_typed_there(world):
    ann = world.enter("ann")
    assert '"!start bots=2"' in ann.say("!status") and '"start bots=2"' in ann.send("status")


def test_a_notice_is_never_answered(world, trio):
    said = len(world.said)
    trio[0].act("NOTICE gm :help")
    assert len(world.said) == said


@pytest.mark.parametrize("line", ["!status", "gm: status", "GM, history", "!help", "!cash"])
def test_a_reply_in_the_channel_uses_the_spectators_view(trio, line):
    trio[0].send("buy 2")
    answer = trio[0].say(line)
    assert answer and "cash 20" not in answer and "2 factories" not in answer


def test_a_board_asked_for_in_the_channel_comes_in_private(world):
    ann, watcher = world.enter("ann", "watcher")
    ann.send("start cities bots=1")
    assert watcher.say("!board") == "" and len(watcher.private) >= 11


def test_a_secret_channels_game_is_shown_only_to_its_members(world, trio):
    outsider = world.enter("outsider", channel=None)
    assert "Round 1/10" in outsider.send("#table status")
    world.receive(":op!op@op.test MODE #table +sk key")
    for line in ("status", "#table status", "#table history", "#table score", "help", "#table help", "join", "buy 1"):
        assert not re.search(r"Round|game 1|Game 1|ann:|cash", outsider.send(line))
    assert "Round 1/10" in world.enter("member").send("status")


def test_help_takes_at_most_four_lines_in_every_game_and_at_every_moment(world):
    ann, watcher = world.enter("ann", "watcher")
    for rules in world.registry:
        world.wait(1)
        ann.send(f"start {rules.name}")
        answers = [ann.send("help")]
        ann.send("start bots=1")
        answers += [ann.send("help"), watcher.send("help"), ann.send("rules"), ann.send("help options")]
        answers += [ann.send(f"help {word}") for word in [*COMMANDS.by_word, *(form.word for form in rules.commands)]]
        ann.send("abort")
        answers.append(ann.send("help"))
        for number, answer in enumerate(answers):
            assert 1 <= len(answer.splitlines()) <= 4 and "no help" not in answer, (rules.name, number, answer)


def test_every_example_is_understood(world, trio):
    for example in (example for command in COMMANDS for example in command.examples):
        assert not re.search("don't know|no help|cannot be a nick|^$", trio[0].send(example)), example


def test_a_six_player_round_costs_at_most_15_lines(world):
    players = world.enter("annabelle", "bartholo", "cyprian", "deirdre", "evangelin", "fayette")
    players[0].send("start " + " ".join(player.nick for player in players))
    for _ in range(3):
        before, table = len(world.said), world.table()
        for player in players:
            kind = re.findall(r"\d (\w+) \(min", world.public)[-1]
            player.send(f"bid {kind} min; buy 0")
        holders = [world.people()[p.seat].nick for p in table.prompts.values() if "bid" not in p.decision]
        for player in players:
            if player.nick in holders:
                player.send("tax nobody")
        assert len(world.said) - before <= 15 + bool(holders) + 2 * len(holders)


def test_only_those_who_must_act_are_highlighted(world, trio):
    trio[0].send("buy 1; done")
    trio[1].send("done")
    start = len(world.sent)
    trio[0].say("!status")
    lines = " ".join(line for line in world.sent[start:] if "#table" in line)
    assert "Waiting for cy" in lines and "a\u200bnn" in lines and not re.search(r"\b(ann|bob)\b", lines)


def test_styling_can_be_turned_off(make_world):
    for styling in (True, False):
        world = make_world(styling=styling, quiet_names=styling)
        world.enter("ann").send("start cities bots=1; board; help")
        assert bool(re.search("[\x02\x03\x0f\u200b]", "".join(world.sent))) == styling


def test_history_shows_what_was_missed_and_only_ones_own_secrets(world, trio):
    trio[0].send("buy 2")
    trio[1].send("buy 1")
    assert "buy 2 factories" in trio[0].send("history 1") and "buy 2 factories" not in trio[1].send("history 20")


def test_a_flood_gets_one_notice_and_then_silence(make_world):
    world = make_world(commands_per_minute=60)
    stranger = world.enter("stranger", channel=None)
    answers = [stranger.send("help") for _ in range(200)]
    assert all(answers[:60]) and "60 commands a minute" in answers[60] and not any(answers[61:])
    world.wait(61, step=61)
    assert "referee" in stranger.send("help")


def test_no_text_breaks_the_bot_or_gets_a_control_character_back(make_world):
    world = make_world()
    ann, _ = world.enter("ann", "bob")
    words = [*COMMANDS.by_word, *(form.word for rules in world.registry for form in rules.commands)]
    words += [rules.name for rules in world.registry]
    words += [
        "ann",
        "bob",
        "#table",
        "#",
        ";",
        ",",
        "=",
        "bots=1",
        "0",
        "9" * 400,
        "%s",
        "{0}",
        "\x10r",
        "\ue000",
        "a1",
    ]

    @settings(max_examples=500)
    @given(st.lists(st.sampled_from(words) | st.text(max_size=6), max_size=6), st.booleans())
    def check(parts, in_private):
        world.wait(0.1, step=0.1)
        ann.send("games")  # a real command, or a run of nonsense would rightly be met with silence
        text, sent = " ".join(parts), len(world.sent)
        if in_private:
            assert ann.send(text) or text.startswith("\x01"), text
        else:
            ann.say(f"gm: {text}")
        assert not re.search("[\x00\r\n\x10\ue000-\ue1ff]", "".join(world.sent[sent:]))

    check()


def test_a_query_between_joined_moves_does_not_carry_one_into_the_next_round(trio):
    trio[1].send("done")
    trio[2].send("done")
    assert "play had moved on" in trio[0].send("done; status; buy 1")


def test_a_board_that_nobody_asked_for_is_announced_and_comes_after_the_prompt(world):
    ann = world.enter("ann")
    ann.send("start titanomachia bots=1")
    world.play_out(until=lambda: "The board follows" in "".join(ann.private))
    place = next(at for at, line in enumerate(ann.private) if "The board follows" in line)
    assert ann.private[place].endswith(f"The board follows, in {len(ann.private) - place - 1} lines.")
