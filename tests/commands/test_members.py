"""Who someone is, and what each kind of proof gives."""

import re

import pytest

SECRET = "buy 2 factories"
PROBES = ("status", "history 20", "hint", "moves", "rejoin", "seat", "notify on", "me", "my games", "buy 1", "undo")


@pytest.fixture
def world(make_world):
    return make_world(admins=["root"], web={"enabled": True}, sections={"notify": {"ntfy_url": "https://n.test"}})


@pytest.fixture
def pair(world):
    """bob has a secret order in."""
    players = ann, bob = world.enter("ann", "bob")
    ann.send("start bob pace=off")
    assert SECRET in bob.send("buy 2")
    return players


def gets_no_secret(user):
    for line in PROBES:
        user.send(line)
    return not re.search(rf'{SECRET}|cash 20\b[^+]|"rejoin \w{{10}}"|/seat#|gm-\w{{24}}', "\n".join(user.private))


def win(winner, loser):
    winner.send(f"start oddpot rounds=1 {loser.nick}")
    winner.send("pick 1")
    loser.send("pick 2")


def standings(world):
    return sorted((each.name, each.played, each.rating) for each in world.storage.leaders("", "oddpot", 10))


@pytest.mark.parametrize("when", ["while the bot runs", "while it is down", "while it is off the network"])
def test_a_stranger_with_the_same_mask_gets_no_secret_and_locks_nobody_out(world, pair, when):
    bob = pair[1]
    if when == "while the bot runs":
        bob.quit()
        stranger = world.enter("bob")
    else:
        world.crash() if when == "while it is down" else world.disconnect()
        world.users.remove(bob)
        world.clock.tick(5)
        stranger = world.enter("bob", channel=None)
        stranger.channels.add("#table")
        world.boot() if when == "while it is down" else world.connect()
        world.wait(2)
    assert len(stranger.private) == 1 and '"rejoin CODE"' in stranger.private[0] and gets_no_secret(stranger)
    stranger.send("resign confirm")
    assert SECRET in world.enter("bob_phone").send(f"rejoin {bob.code}; status")


@pytest.mark.parametrize("clock_error", [0, -3600, 3600])
def test_a_restart_costs_nobody_who_stayed_connected_a_code(world, pair, clock_error):
    world.server.clock_error = clock_error
    world.wait(20)
    for _ in range(2):
        world.restart(after=100)
        world.wait(20)
        assert SECRET in pair[1].send("status")
    assert not any("rejoin CODE" in line for player in pair for line in player.private)


def test_a_move_sent_before_the_server_has_said_who_sent_it_waits_and_counts(world, monkeypatch):
    pair = world.enter("ann", "bob")
    pair[0].send("start bob")
    asked, answer = [], type(world.link).ask_when_connected
    monkeypatch.setattr(type(world.link), "ask_when_connected", lambda _link, person: asked.append(person))
    world.restart(after=30)
    assert pair[0].send("buy 1") == ""
    world.wait(400, step=100)
    assert world.table().match.turn == "Round 1/10"
    for person in asked:
        answer(world.link, person)
    world.wait(2)
    assert "you buy 1 factory" in " ".join(pair[0].private)


def test_where_the_server_hides_sign_on_times_the_code_is_asked_for(world, pair):
    bob = pair[1]
    bob.connected_at = None
    world.restart(after=5)
    world.wait(2)
    assert '"rejoin CODE"' in bob.private[-1] and SECRET in bob.send(f"rejoin {bob.code}; status")


def test_the_same_mask_gives_the_record_and_the_games_without_secrets_but_no_link(world):
    ann, bob = world.enter("ann", "bob")
    win(bob, ann)
    ann.send("start cities bob pace=off")
    bob.quit()
    again = world.enter("bob")
    assert "Welcome back" in again.private[0] and "won 1 of 1" in again.send("stats")
    assert all("proof" in again.send(line) for line in ("seat", "changenick bob eve"))
    assert "same nick and address" in again.send("me")
    world.play_out()
    win(again, ann)
    assert [played for name, played, _ in standings(world)] == [2, 2] and "Cities won" in again.send("stats")


def test_what_a_look_alike_plays_with_secrets_is_kept_from_the_member_too(world):
    ann, bob = world.enter("ann", "bob")
    win(bob, ann)
    bob.quit()
    other = world.enter("bob")
    other.send("start ann pace=off; buy 2")
    real = world.enter("bob_phone")
    assert "won 1 of 1" in real.send(f"rejoin {bob.code}; stats") and SECRET not in real.send("status; history")


def test_the_operator_may_count_a_mask_as_proof(make_world):
    world = make_world(trust_hostmask=True)
    _, bob = world.enter("ann", "bob")
    bob.send("start ann; buy 2")
    bob.quit()
    again = world.enter("bob")
    assert SECRET in again.send("status") and "which this bot trusts" in again.send("me")


def test_the_nick_alone_gives_nothing_and_is_told_once_how_to_prove_more(world):
    ann, bob = world.enter("ann", "bob")
    win(bob, ann)
    bob.quit()
    other = world.enter("bob", address="other@elsewhere.test")
    assert "not finished a game" in other.send("stats") and other.send("top") and other.send("games")
    assert sum('"rejoin CODE"' in line for line in other.private) == 1
    win(other, ann)
    assert len(set(re.findall(r"bob\.\w{4}", ann.send("top oddpot")))) == 2


def test_a_member_has_one_code_for_all_their_seats(world, pair):
    ann, bob = pair
    ann.send("start cities bob")
    assert len(re.findall(r"rejoin \w{10}", " ".join(bob.private))) == 1
    bob.quit()
    assert world.enter("phone").send(f"rejoin {bob.code}; my games").count("[") >= 2


def test_a_code_works_on_until_its_successor_has_arrived(world, pair):
    code, phone = pair[1].code, world.enter("phone")
    world.stalled = True
    phone.send(f"rejoin {code}")
    phone.quit()
    world.stalled = False
    assert SECRET in world.enter("laptop").send(f"rejoin {code}; status")
    assert "fits no" in world.enter("thief").send(f"rejoin {code}")


def test_sending_the_code_late_makes_two_members_one_and_works_the_ratings_out_again(make_world):
    def ratings(is_late):
        world = make_world()
        ann, bob = world.enter("ann", "bob")
        win(bob, ann)
        bob.quit()
        phone = world.enter("bob", address="bob@cell.test")
        phone.send("stats" if is_late else f"rejoin {bob.code}")
        win(ann, phone)
        win(phone, ann)
        phone.send(f"rejoin {bob.code}" if is_late else "stats")
        world.restart()
        return standings(world), len(list(world.referee.members))

    assert ratings(is_late=True) == ratings(is_late=False)


def test_a_record_seats_and_notices_follow_someone_who_registers(world, pair):
    ann, bob = pair
    pushed, topic = [], re.search(r"gm-\w{24}", bob.send("notify on"))[0]
    world.bot.notices.push = lambda *notice: pushed.append(notice)
    win(bob, ann)
    bob.log_in("Robert")
    bob.quit()
    world.wait(3)
    again = world.enter("rob", account="robert", address="rob@cell.test")
    assert SECRET in again.send("status") and "won 1 of 1" in again.send("stats") and pushed[0][0] == topic


@pytest.mark.parametrize("steps", [["Anna"], [None, "Anna"]], ids=["at once", "as Atheme does it"])
def test_a_renamed_account_is_followed_and_its_old_name_opens_nothing(world, steps):
    ann, bob = world.enter("ann", account="ann"), world.enter("bob")
    win(ann, bob)
    ann.send("start bob; buy 2")
    for account in steps:
        ann.log_in(account)
    assert SECRET in ann.send("status") and "won 1 of 1" in ann.send("stats")
    ann.quit()
    world.wait(2)
    world.restart()
    assert SECRET not in world.enter("squatter", account="ann").send("status; history")
    assert SECRET in world.enter("anna", account="anna").send("status")


def test_logging_in_to_a_rivals_account_makes_nobody_one_with_them(world):
    ann, bob = world.enter("ann"), world.enter("bob", account="bob")
    ann.send("start bob; buy 2")
    ann.log_in("bob")
    assert len({seat.member for seat in world.table().record.seats}) == 2 and SECRET not in bob.send("status")


class TestAnAbsentName:
    def test_the_bot_asks_and_then_the_starter_says_who_it_is(self, world):
        ann = world.enter("ann")
        assert "bob is not in #table" in ann.send("start technopoly bob") and world.table() is None
        ann.send("yes")
        bob = world.enter("bob")
        bob.send("resign confirm")
        assert not world.table().record.seats[1].held and "Is the seat theirs?" in ann.private[-1]
        ann.send("yes")
        assert "You are playing Technopoly" in " ".join(bob.private)

    def test_it_goes_to_that_member_on_proof(self, world):
        ann, bob = world.enter("ann", "bob")
        win(bob, ann)
        bob.quit()
        ann.send("start bob")
        ann.send("yes")
        assert gets_no_secret(world.enter("bob"))
        assert "cash 20" in world.enter("phone").send(f"rejoin {bob.code}")

    def test_a_game_is_rated_only_against_whoever_played_it(self, world):
        ann, bob = world.enter("ann", "bob")
        win(bob, ann)
        before = [each for each in standings(world) if each[0] == "bob"]
        bob.quit()
        ann.send("start oddpot bob")
        ann.send("yes; pick 1")
        other = world.enter("bob", address="other@elsewhere.test")
        ann.send("yes")
        other.send("resign confirm")
        assert before[0] in standings(world) and len(standings(world)) == 3


def test_an_admin_restores_a_record_and_open_games_and_no_secret(world, pair):
    ann, bob = pair
    win(bob, ann)
    ann.send("start cities bob pace=off")
    bob.quit()
    lost, admin = world.enter("bob", address="bob@cell.test"), world.enter("boss", account="root")
    assert "now those of" in admin.send("admin merge bob bob")
    world.restart()
    assert "won 1 of 1" in lost.send("stats") and "Cities" in lost.send("my games")
    assert SECRET not in lost.send("game 1 status; game 1 history") and "cannot tell" in lost.send("game 1 buy 1")
    assert "one record already" in admin.send("admin merge bob bob")


class TestBans:
    @pytest.fixture
    def admin(self, world):
        return world.enter("boss", account="root")

    def test_a_ban_follows_the_member_to_a_new_address_and_is_found_by_name(self, world, pair, admin):
        bob = pair[1]
        bob.quit()
        admin.send("admin ban bob")
        phone = world.enter("phone")
        assert "banned" in phone.send(f"rejoin {bob.code}; start") + phone.send("start")
        phone.quit()
        assert "may play again" in admin.send("admin unban bob") and not world.referee.bans.entries

    def test_someone_who_never_played_and_has_left_is_unbanned_by_name(self, world, admin):
        cy = world.enter("cy")
        admin.send("admin ban cy")
        cy.quit()
        assert "may play again" in admin.send("admin unban cy") and "opens a table" in world.enter("cy").send("start")

    def test_a_ban_that_would_bind_nobody_is_refused(self, world, admin, monkeypatch):
        monkeypatch.setattr(type(world.link), "has_accounts", False)
        cure = re.search(r'"(admin ban [^"]+)"', admin.send("admin ban ghost"))[1]
        assert not world.referee.bans.entries
        admin.send(cure)
        assert "banned" in world.enter("ghost").send("start")


@pytest.mark.parametrize("line", ["TOPIC #table :{}", "PART #table :{}", "QUIT :{}", "PRIVMSG #table :{}"])
@pytest.mark.parametrize(
    "spelt",
    [
        str,
        str.upper,
        " ".join,
        "\u200b".join,
        lambda text: f"see:{text.replace('#', '%23')}bad",
        lambda text: text[-32:],
    ],
)
def test_a_link_or_a_code_is_void_however_and_wherever_it_is_shown(world, pair, line, spelt):
    bob = pair[1]
    code, link = bob.code, re.search(r"http\S+", bob.send("seat"))[0]
    for number, secret in enumerate([link, code]):
        world.enter(f"gossip{number}").act(line.format(spelt(secret)))
    assert not world.table().record.seats[1].token_hashes and bob.code != code
    assert sum("shown in a channel" in each for each in bob.private) == 2
    assert "fits no" in world.enter("thief").send(f"rejoin {code}")


def test_talk_from_outside_the_channel_is_no_fault(world):
    ann, _ = world.enter("ann", account="ann"), world.enter("bob")
    ann.send("start bob")
    ann.part()
    told = len(world.said)
    ann.say("hello all")
    assert len(world.said) == told
