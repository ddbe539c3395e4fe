import itertools


def test_three_games_in_one_channel_with_one_person_at_two_outlive_a_kill(party):
    ann, _, cy, _, _ = party.enter("ann", "bob", "cy", "dee", "eve")
    ann.exchange("start simcapitalism bob rounds=3")
    ann.exchange("start startups eve rounds=3")
    cy.exchange("start cities dee rounds=3")
    for game_id in (1, 2, 3):
        moves = itertools.count()
        party.play(until=lambda _match, moves=moves: next(moves) == 3, game_id=game_id)
    before = [party.game(game_id)[1].snapshot for game_id in (1, 2, 3)]
    party.bot.restart()
    assert [party.game(game_id)[1].snapshot for game_id in (1, 2, 3)] == before
    assert "[1] SimCapitalism" in ann.exchange("my games") and "[3] Cities" in cy.exchange("tables")
    for game_id in (3, 1, 2):
        assert party.play(game_id=game_id).result and party.verify(game_id)
    cy.catch_up()
    assert all(any(line.startswith(f"[{game_id}] ") for line in cy.public) for game_id in (1, 2, 3))
