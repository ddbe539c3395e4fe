import pytest

from tests.home.pages import play_out


@pytest.fixture
def sam(pages, monkeypatch):
    """Subscribed, and seated with ann at an open daily table."""
    monkeypatch.setattr("gm_bot.notices.webpush._WAITS", (0, 0, 0))
    pages.ann = pages.world.enter("ann")
    pages.ann.send("start pace=daily")
    sam = pages.invited(pages.ann, "sam")
    sam.subscribe()
    return sam


def begin(pages):
    pages.ann.send("start")
    pages.deliver()
    return pages.push_service.notices["sam"]


def test_a_notice_arrives_encrypted_and_signed_with_a_key_that_lasts(pages, sam):
    pages.restart()
    pages.world.wait(3)
    assert begin(pages) == [{"text": "Your turn in SimCapitalism, game 1 in #table, 24 hours left.", "game": 1}]


@pytest.mark.parametrize(
    ("troubles", "tries", "arrives", "is_logged"),
    [([503, 429], 3, True, False), (["hang"], 2, True, False), ([500] * 3, 3, False, True),
     ([403], 1, False, True), ([307], 1, False, True), ([410], 1, False, False)],
)  # fmt: skip
def test_a_service_that_fails_is_tried_again_only_if_that_may_help(
    pages, sam, caplog, monkeypatch, troubles, tries, arrives, is_logged
):
    monkeypatch.setattr("gm_bot.notices.webpush._TIMEOUT_SECONDS", 0.5)
    pages.push_service.troubles["sam"] = list(troubles)
    assert bool(begin(pages)) == arrives and pages.push_service.tries == {"sam": tries}
    assert ("did not reach" in caplog.text) == is_logged and "/sam" not in caplog.text
    assert ('data-pushes="yes"' in sam.home) == (troubles != [410])


@pytest.mark.parametrize("stop", ["logout", "notify off"])
def test_no_notice_goes_to_one_who_has_stopped_them(pages, sam, stop):
    sam.send(stop)
    assert begin(pages) == []


def test_only_a_known_service_and_sound_keys_are_taken(make_pages):
    pages = make_pages()  # with no game, so that nothing is ever sent
    phone, service = pages.sign_in(pages.world.enter("ann").send("login")), pages.push_service
    good = service.subscription("ann", "")
    for endpoint in (
        "https://push.example.org/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://example.org/.push.apple.com/",
        f"{service.address}@example.org/a",
    ):
        assert phone.call("/home/push", good | {"endpoint": endpoint})[0] == 422, endpoint
    for keys in ({"p256dh": "", "auth": ""}, {"p256dh": "B" * 87, "auth": "a"}, {"p256dh": 1}, [], None):
        assert phone.call("/home/push", good | {"keys": keys})[0] in (400, 422), keys


def test_a_browser_member_can_use_ntfy(make_pages):
    pages, pushed = make_pages(notify={"ntfy_url": "https://ntfy.example.org"}), []
    pages.world.bot.notices.push = lambda topic, _text: pushed.append(topic)
    ann = pages.world.enter("ann")
    ann.send("start")
    topic = pages.invited(ann, "sam").send("notify on").rpartition("/")[2]
    ann.send("start")
    assert pushed == [topic]


def test_three_friends_with_only_phones_play_cities_with_a_fourth_on_irc(pages):
    world, notices = pages.world, pages.push_service.notices
    dee = world.enter("dee")
    dee.send("start")
    sam = pages.invited(dee, "sam")
    sam.send("leave; start cities pace=daily rounds=8 gold=20,20,20,20")
    players = {"dee": dee, "sam": sam} | {name: pages.invited(sam, name) for name in ("kim", "lee")}
    devices, told, last_mover = {name: name for name in ("sam", "kim", "lee")}, {}, [None]
    for name in devices:
        players[name].subscribe()
    dee.send("leave")
    dee.send("join 2")
    sam.send("start")

    def talk_of(name, game):
        return [(each["from"], each["text"]) for each in players[name].call(f"/api/seat?game={game}")[1]["talk"]]

    sam.send("say who will trade?")
    dee.say("kim: not with sam")
    players["kim"].send("tell dee agreed")
    assert talk_of("kim", 2) == [("sam", "who will trade?"), ("dee", "kim: not with sam"), ("kim", "agreed")]
    assert (
        talk_of("lee", 2) == talk_of("kim", 2)[:1] and "who will trade?" in world.public and "agreed" in dee.private[-1]
    )

    def check_told(seat):
        table = world.table()
        name = table.record.name_of(seat)
        if name != last_mover[0]:
            world.wait(3600, step=3600)
            pages.deliver()
            assert name == "dee" or len(notices[devices[name]]) > told.get(devices[name], 0), f"{name} was not told"
        last_mover[0] = name
        if name != "dee":
            told[devices[name]] = len(notices[devices[name]])

    play_out(world.table(), players, check_told)
    moves = [entry.action.model_dump_json() for entry in world.storage.journal(2) if entry.action]
    assert any("trade" in each.lower() for each in moves) and any("accept" in each.lower() for each in moves), moves
    players["kim"].send("rematch")
    last_mover[0] = None
    play_out(world.table(), players, lambda seat: "stop" if world.table().record.entries > 12 else check_told(seat))
    old, players["lee"] = players["lee"], pages.sign_in(players["lee"].send("login"))
    players["lee"].subscribe("new-phone")
    pages.deliver()
    old.call("/home/sign-out", {"browser": world.referee.members.called("lee")[0].browsers[0].id})
    devices["lee"], told["new-phone"] = "new-phone", -1  # the old one had the notice of any turn that is open
    before = len(notices["lee"])
    dee.send("tell lee nice phone")
    pages.restart(after=600)
    world.wait(3)
    assert talk_of("lee", 3) == [("dee", "nice phone")]
    play_out(world.table(), players, check_told)
    record = world.table(3).record
    assert record.phase == "finished" and record.rated and {seat.name for seat in record.seats} == set(players)
    assert len(notices["lee"]) == before and "Your turn in Cities, game 3" in notices["new-phone"][0]["text"]
    assert all(players[name].games[3]["state"] == "finished" for name in devices)
