import pytest

from gm_bot.referee.results import audit
from tests.review.playing import reviewed, squander


def export(world, number):
    return audit.export(world.storage.table(number).record, world.storage.journal(number))


def test_practice_is_marked_counts_for_nothing_survives_a_restart_and_verifies(world):
    ann, bob = world.enter("ann", "bob")
    squander(world, ann, bob)
    stats, was = bob.send("stats"), world.bot.club.replays.of(world.table(), world.storage)
    assert "Round 2/3" in bob.send("playon 1 2 ann level=easy")
    table = world.table()
    assert [seat.name for seat in table.record.seats] == ["bob", "cpu1"] and table.record.level == "easy"
    assert table.match.view(0).books == was.match_at(3).view(0).books and table.record.seed != export(world, 1).seed
    assert "(practice), game 2" in world.public and "(practice)" in ann.send("tables")
    position = table.match.snapshot
    assert "no move of yours" in bob.send("undo")
    bob.send("done")
    world.restart()
    assert "Round 2/3" in bob.send("undo")
    assert world.table().match.snapshot == position and "step 2 of game 1" in bob.send("history")
    world.play_out()
    assert bob.send("stats") == stats and not world.table().record.rated and "(practice)" in ann.send("results")
    record = export(world, 2)
    verdict = audit.verify(record, table.rules)
    assert (record.format, export(world, 1).format, len(verdict.passed), verdict.failed) == (3, 1, 3, [])
    next(step for step in record.steps if step.action).action.arguments["state"]["corporations"][1]["cash"] += 1
    assert audit.verify(record, table.rules).failed
    assert "Game 2, SimCapitalism (practice)" in reviewed(bob) and "game 3" in bob.send("playon 2 1") + world.public


@pytest.mark.parametrize("game", ["technopoly", "titanomachia", "cities", "startups", "eights"])
def test_the_seat_sees_what_it_saw_and_nothing_hidden_carries_over(world, game):
    ann, bob = world.enter("ann", "bob")
    ann.send(f"start {game} ann bob pace=off")
    source = world.table()
    seat = next(iter(source.prompts.values())).seat
    state, view = source.match.state.model_copy(deep=True), source.match.view(seat)
    world.play_out(until=lambda: source.steps > 3, player="obvious" if "obvious" in source.rules.players else "cpu")
    bob.send("resign confirm")
    world.play_out()
    ann.send(f"playon 1 1 {source.record.name_of(seat)}")
    opening = next(each.action for each in world.storage.journal(2) if each.action)
    dealt = source.rules.state_type.model_validate(opening.arguments["state"])
    source.rules.check(dealt)
    assert source.rules.view(dealt, seat) == view and world.table().is_running
    if game == "technopoly":
        assert dealt.pile != state.pile and dealt.hands[1 - seat] != state.hands[1 - seat]
    if game == "eights":
        assert dealt.hands.stock != state.hands.stock and dealt.hands.held[1 - seat] != state.hands.held[1 - seat]


def test_each_refusal_has_a_cure_that_works(world, monkeypatch):
    ann, _, cy, dee = world.enter("ann", "bob", "cy", "dee")
    ann.send("start simcapitalism ann bob cy rounds=2 pace=off")
    cy.send("resign confirm")
    world.play_out()
    assert '"playon 7 12"' in ann.send("playon") and "Only level and pace" in ann.send("playon 1 1 rounds=9")
    assert "easy, normal or hard" in ann.send("playon 1 1 level=evil")
    assert "from step 1 to step" in ann.send("playon 1 999") and "from step 1 to step" in ann.send("playon 1 0")
    assert '"playon 1 2 bob"' in dee.send("playon 1 2") and '"zed" had no seat' in dee.send("playon 1 2 zed")
    world.restart()
    monkeypatch.setattr("gm_bot.commands.club.practising._REPLAY_SECONDS", 0)
    assert "still looking" in cy.send("playon 1 4")
    world.wait(2)
    assert "cy had left game 1" in cy.send("playon 1 4")
    assert all("practice" in dee.send(command) for command in ("playon 1 4 bob", "game 1 playon 1 cy"))
    assert "the most that one person may" in dee.send("playon 1 1 ann")
