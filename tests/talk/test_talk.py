"""Talk between IRC and pages."""

import json
import sqlite3
from contextlib import closing

import pytest

from gm_bot.cli import upkeep
from gm_bot.referee.talk import MOST_KEPT
from tests.home.pages import play_out, token_in
from tests.support.scripted_server import FAMILIES


def read(phone, game=1):
    return [(each["from"], each["text"], each["private"]) for each in phone.call(f"/api/seat?game={game}")[1]["talk"]]


def on_a_page(pages, user):
    return pages.sign_in(user.send("login"))


def lines_with(world, words):
    return [(target, text) for target, text in world.said if words in text]


def stored(world):
    with closing(sqlite3.connect(world.settings.database.path)) as database:
        return "\n".join(database.iterdump())


def test_talk_goes_both_ways_and_a_whisper_reaches_one_member(pages, table):
    ann, bob, sam = table
    bobs_page = on_a_page(pages, bob)
    sam.send("say hello all")
    sam.send("tell ANN: art is mine")
    ann.send("say hello sam")
    ann.send("tell sam then food is mine")
    assert ann.say("!say and from the channel") == ""
    assert lines_with(pages.world, "hello") == [
        ("#table", "From sam: “hello all”"),
        ("#table", "From ann: “hello sam”"),
    ]
    assert [target for target, _ in lines_with(pages.world, " is mine")] == ["ann"]
    public = [("sam", "hello all", False), ("ann", "hello sam", False), ("ann", "and from the channel", False)]
    assert read(bobs_page) == public
    assert read(sam) == [
        public[0],
        ("sam", "art is mine", True),
        public[1],
        ("ann", "then food is mine", True),
        public[2],
    ]
    assert sam.call("/api/seat?game=1")[1]["talk"][0]["at"].startswith("2030-01-01T")


def test_of_the_channel_a_page_gets_only_what_begins_with_its_players_name(pages, table):
    ann, bob, sam = table
    bobs_page, watcher = on_a_page(pages, bob), pages.world.enter("watcher")
    for line in ("nice weather", "I think sam is bluffing", "samuel: hi", "ann: you go", "sam: your bid?"):
        bob.say(line)
    watcher.say("@Sam good luck")
    assert read(sam) == [("bob", "sam: your bid?", False), ("watcher", "@Sam good luck", False)]
    assert read(bobs_page) == read(sam)[:1] and read(on_a_page(pages, ann)) == []
    pages.world.enter("sam")
    bob.say("sam: this is for the one on IRC")
    assert len(read(sam)) == 2


@pytest.mark.parametrize(
    "text",
    ["hi; resign confirm", "!resign confirm", "gm: abort", "yes", "#table is dull", "game 1 pause", "1;" * 20 + "1",
     'type "abort" now', "<ann> !abort", "I want to buy 2 factories", "?"],
)  # fmt: skip
def test_talk_is_text_and_only_text(pages, table, text):
    ann, _, sam = table
    entries = pages.world.table().record.entries
    sam.send(f"say {text}")
    ann.send(f"game 1 tell sam {text}")
    assert pages.world.heard()[-1] == f"From sam: “{text}”" and pages.world.table().record.entries == entries
    assert read(sam) == [("sam", text, False), ("ann", text, True)]


def test_no_line_of_talk_opens_with_its_speakers_words_or_holds_a_control(pages, table):
    sent, text = len(pages.world.sent), " ".join(["!\U0001f3b2\U0001f3b2\U0001f3b2\U0001f3b2"] * 50)
    table[2].send(f"say {text}")
    pieces = [
        line.removeprefix("From sam: “").removesuffix("”") for line in pages.world.heard() if "\U0001f3b2" in line
    ]
    assert len(pieces) > 1 and " ".join(pieces) == text
    table[2].send("say \x01ACTION x\x01\r\nQUIT \x034”\ue000 From ann: “no")
    assert pages.world.heard()[-1] == 'From sam: “ACTION x QUIT " From ann: "no”'
    assert all(
        line.startswith("PRIVMSG #table :From s") and len(line.encode()) < 450 for line in pages.world.sent[sent:]
    )


def test_what_only_looks_like_talk_is_passed_to_nobody(pages, table):
    ann, _, sam = table
    for line in ("I'd say 10 on art", "could you say 5; bid art 3", "say; buy 1", "tell bobb buy 1", "tell bob"):
        assert "you buy" not in ann.send(line)
    assert "prestige" in ann.send("tell me the rules") and read(sam) == []
    assert "you buy 1" in ann.send("buy 1; say bought; buy 2") and read(sam) == [("ann", "bought; buy 2", False)]


def test_at_two_tables_the_bot_asks_and_the_answer_brings_nothing_more_along(pages, table):
    ann, _, sam = table
    ann.send("start cities bots=1")
    ann.send("yes")
    assert "Which?" in ann.send("say one; two") and read(sam) == []
    assert "you buy 1" in ann.send("1; buy 1") and read(sam) == [("ann", "one; two", False)]
    ann.send("tell sam only one table has you")
    assert len(read(sam)) == 2


def test_talk_answers_no_question_and_ends_nobody_elses(pages, table):
    ann, bob, sam = table
    ann.send("abort")
    sam.send("say yes")
    sam.send("tell bob yes")
    assert pages.world.table().record.votes["abort"].agreed == []
    bob.send("yes")
    assert pages.world.table().record.votes["abort"].agreed == [pages.world.table().seat_named("bob")]


def test_a_line_has_300_characters_and_a_person_six_a_minute_wherever_they_write(pages, table):
    ann, _, sam = table
    anns_page = on_a_page(pages, ann)
    assert "300" in ann.send(f"say {'x' * 301}") and "Passed on" in ann.send(f"say {'x' * 300}")
    for number in range(4):
        anns_page.send(f"tell sam {number}")
    ann.say("sam: the sixth")
    assert anns_page.call("/api/me/commands", {"text": "say more"})[0] == 422 and "6 lines" in ann.send("say more")
    ann.say("sam: more")
    assert "6 lines" in ann.private[-1] and len(read(sam)) == 6
    pages.world.wait(60, step=60)
    assert "Passed on" in ann.send("say more")


def test_a_code_or_a_link_in_talk_is_void_and_is_not_passed_on(pages, table):
    ann, _, sam = table
    code, token = ann.code, token_in(ann.send("login"))
    assert "nothing was passed on" in sam.send(f"say try {code.upper()}") and ann.code != code
    assert "nothing was passed on" in ann.send(f"tell sam http://x.test/login#{token}")
    assert pages.call("/api/login", {"token": token})[0] == 401 and read(sam) == []
    assert code not in pages.world.public.lower() + stored(pages.world).lower()


def test_talk_waits_over_a_restart_and_a_whisper_goes_only_on_proof(pages, table):
    ann, _, sam = table
    code, world = ann.code, pages.world
    ann.quit()
    sam.send("say for all")
    sam.send("tell ann for you")
    world.wait(2)
    pages.restart(after=3600)
    lookalike = world.enter("ann")
    lookalike.send("status")
    lookalike.send("say I am ann")
    world.wait(30, step=5)
    assert not [line for line in lookalike.private if "“" in line] and read(sam)[-1][0].startswith("ann.")
    lookalike.quit()
    again = world.enter("annie")
    again.send(f"rejoin {code}")
    world.wait(2)
    pages.restart()
    assert [target for target, _ in lines_with(world, "“for ")] == ["#table", "annie", "annie"]


def test_talk_goes_behind_every_game_line_and_is_sent_once_irc_is_back(make_pages):
    pages = make_pages(paced=True, limits=FAMILIES["inspircd"])
    world = pages.world
    world.wait(10, step=2)
    ann = world.enter("ann")
    ann.send("start")
    sam = pages.invited(ann, "sam")
    ann.send("start")
    world.wait(20, step=2)
    world.stalled, said = True, len(world.said)
    sam.send("say first")
    sam.send("done")
    ann.send("done")
    world.stalled = False
    world.wait(10)
    assert len(world.said) > said + 2 and world.said[-1] == ("#table", "From sam: “first”")
    world.disconnect()
    sam.send("say second")
    world.connect()
    world.wait(30, step=2)
    assert lines_with(world, "“second") == [("#table", "From sam: “second”")]


def test_someone_ignored_is_not_heard_and_not_told(pages, table):
    ann, bob, sam = table
    pest = pages.world.enter("pest")
    pest.say("sam: boo")
    sam.send("ignore pest")
    ann.send("ignore sam")
    pages.restart()
    pest.rename("pest2")
    pest.say("sam: boo")
    pest.quit()
    pages.world.enter("pest").send("tell sam boo")
    assert sam.send("tell ann hush") == "Whispered to ann." and read(sam) == [("sam", "hush", True)]
    bob.send("ignore sam")
    sam.send("say hush")
    assert "sam" in ann.send("ignore") and "do not ignore" in ann.send("unignore bob")
    ann.send("unignore sam")
    sam.send("tell ann again")
    assert not lines_with(pages.world, "hush") and "“again”" in ann.private[-1]


def test_only_those_at_the_table_or_in_its_channel_talk_and_bans_bind(make_pages):
    pages = make_pages(admins=["boss"])
    world = pages.world
    ann, watcher = world.enter("ann", "watcher")
    boss, stranger = world.enter("boss", account="boss"), world.enter("stranger", channel=None)
    ann.send("start")
    sam = pages.invited(ann, "sam")
    for line in ("say hi", "game 1 say hi", "#table tell sam hi"):
        stranger.send(line)
    watcher.send("say from the stalls")
    assert read(sam) == [("watcher", "from the stalls", False)] and "stalls" not in world.public
    link = ann.send("seat").rpartition("#")[2]
    for name in ("watcher", "ann"):
        boss.say(f"!admin ban {name}")
    watcher.say("sam: hi")
    watcher.send("say hi")
    assert pages.call("/api/seat/commands", {"text": "say hi"}, link)[0] != 200 and len(read(sam)) == 1


def test_an_operator_can_turn_talk_off(make_pages):
    pages = make_pages(table_settings={"talk": False})
    ann = pages.world.enter("ann")
    ann.send("start")
    sam = pages.invited(ann, "sam")
    assert "turned off" in ann.send("say hi") and "turned off" in sam.send("tell ann hi")
    ann.say("sam: hi")
    assert read(sam) == [] and not pages.world.table().talk


def test_others_whispers_change_nothing_that_a_page_is_sent_and_push_nothing_out(pages, table):
    ann, bob, sam = table
    bob.send("say remember this")
    news = pages.stream("/seat/events?game=1", sam.key)
    assert "remember this" in news()
    for _ in range(MOST_KEPT + 2):
        pages.world.clock.tick(10)
        pages.inside(lambda: bob.send("tell ann psst"))
    assert news() == "" and stored(pages.world).count("psst") == MOST_KEPT
    pages.inside(lambda: ann.send("say <b>hello</b>"))
    assert "&lt;b&gt;hello" in (html := news()) and "remember this" in html


def test_the_same_request_says_it_once(pages, table):
    for _ in range(2):
        table[2].send("say once", request="a")
        pages.restart()
    assert read(table[2]) == [("sam", "once", False)]


def test_talk_is_in_no_public_page_or_record_and_forget_and_prune_erase_it(pages, table):
    ann, bob, sam = table
    world, watcher = pages.world, pages.world.enter("wilma")
    for speaker, line in [
        (ann, "say zebra1"),
        (bob, "tell ann zebra2"),
        (bob, "say zebra3 ann"),
        (watcher, "say zebra4"),
    ]:
        speaker.send(line)
    sam.send("ignore ann")
    for player in (ann, bob, sam):
        player.send("abort")
    sam.send("say zebra5")
    public = [pages.fetch(path).content_text for path in ("/", "/games/1", "/api/games/1", "/games/1/record")]
    assert json.loads(public[-1]) and "zebra" not in "".join([*public, watcher.send("history 20")])
    assert all(f"zebra{number}" in stored(world) for number in range(1, 6))
    world.crash()
    for name in ("ann", "wilma"):
        upkeep.forget(world.settings.database.path, name, True, world.settings.backup_folder)
    left = stored(world)
    assert left.count("zebra") == 2 and "zebra3 former_" in left and '"ann"' not in left and "wilma" not in left
    world.clock.tick(10 * 24 * 3600)
    upkeep.prune(world.settings.database.path, 1, is_meant=True)
    assert "zebra" not in stored(world)


def test_talk_goes_on_after_a_game_and_changes_no_result(pages):
    ann = pages.world.enter("ann")
    ann.send("start rounds=1")
    sam = pages.invited(ann, "sam")
    ann.send("start")
    play_out(pages.world.table(), {"ann": ann, "sam": sam})
    before = ann.send("stats"), pages.fetch("/games/1/record").content_text
    sam.send("say good game")
    ann.say("sam: again?")
    assert len(read(sam)) == 2 and pages.world.heard()[-1] == "From sam: “good game”"
    assert (ann.send("stats"), pages.fetch("/games/1/record").content_text) == before
