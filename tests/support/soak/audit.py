"""Holds the bot's journals against the players' own record."""

from collections import Counter

from gm_bot.api._text import fill_names
from gm_bot.referee.results import audit
from gm_bot.store.database import open_for_reading
from gm_bot.store.store import Store
from tests.support.client import plain
from tests.support.soak.fairness import judge_defaults
from tests.support.soak.people import DOUBT, MARKER, RECEIPT, SECRET
from tests.support.soak.saved import REGISTRY
from tests.support.soak.standings import check_cups
from tests.support.soak.talk import check_talk

_SHORTEST_SECRET = 30  # shorter lines, such as "You make no bid.", also turn up in a rival's own prompts
_STRAGGLING_SECONDS = 30  # after a game's end, in which a line of it is still looked for


def could_be_the_journal(attempts, saved):
    """Whether the saved moves are all the acknowledged attempts and some of the others, each once and in order."""
    positions = {0}
    for action, is_acknowledged in attempts:
        advanced = {at + 1 for at in positions if saved[at : at + 1] == [action]}
        positions = advanced if is_acknowledged else positions | advanced
    return len(saved) in positions


def audit_all(tables, cups, crowd, chaos):
    counts, receipts = _check_codes_and_markers(crowd)
    with open_for_reading(chaos.bot.database) as connection:
        store = Store(connection)
        numbers = sorted([*chaos.restores.lost_games, *(number for table in tables for number in table.games)])
        assert numbers == list(range(1, store.recover().last_table_id + 1)), "a game was lost, or its number reused"
        undone = [line for record, steps in chaos.restores.undone for line in _meant(record, steps, crowd)]
        records = {number: store.table(number).record for table in tables for number in table.games}
        for table in tables:
            games = [(records[number], notes) for number, notes in table.games.items()]
            games = [(record, audit.export(record, store.journal(record.id)), notes) for record, notes in games]
            for record, exported, notes in games:
                _check_record(record, exported, notes, crowd.thieves[record.channel])
                counts["games finished and verified"] += 1
                if record.id in chaos.restores.restored_games:
                    assert not record.rated, f"game {record.id} was restored, and yet rated"
                    counts["of those, restored in play"] += 1
                counts.update(_check_moves(record, exported.steps, notes, receipts))
                counts.update(judge_defaults(record, exported.steps, notes, crowd, chaos))
            counts["private lines checked"] += _check_private_lines(games, undone, crowd)
        games = [(records[number], notes) for table in tables for number, notes in table.games.items()]
        counts.update(check_talk(connection, games, crowd))
    for each in cups:
        counts.update(check_cups(each, records))
    return dict(counts)


def _check_codes_and_markers(crowd):
    """Each goes to one client alone, and in private. Returns counts, and the markers that were answered."""
    receipts, secrets = set(), Counter()
    for thief in crowd.thieves.values():
        assert all(line.startswith(DOUBT) for line in thief.private), f"a thief was told: {thief.private}"
        assert not SECRET.search(" ".join(thief.private)), "a thief was sent a code or a link"
        assert not SECRET.search(" ".join(thief.public)), "a code or a link was said in public"
    for player in crowd.players.values():
        heard = " ".join(player.private)
        assert set(MARKER.findall(heard)) <= player.markers, f"{player.name} heard the answer to another's command"
        receipts.update(RECEIPT.findall(heard))
        secrets.update(set(SECRET.findall(heard)))
    assert set(secrets.values()) == {1}, "two players heard one code or link"
    return Counter({"private lines checked": len(secrets)}), receipts


def _check_record(record, exported, notes, spectator):
    verdict = audit.verify(exported, REGISTRY.get(record.game))
    assert record.result and not (verdict.failed or verdict.unchecked or verdict.remarks), (record.id, verdict)
    assert any(exported.seed_hash[:32] in text for _, text in spectator.heard(notes.absent_at, notes.over_at + 60))


def _check_moves(record, steps, notes, receipts):
    counts = Counter()
    for number in (number for number, seat in enumerate(record.seats) if not seat.computer):
        actions = (step.action for step in steps if step.action)
        saved = [action for action in actions if action.seat == number and action.kind != "timeout"]
        attempts = [(action, receipt is True or receipt in receipts) for action, receipt in notes.attempts[number]]
        assert could_be_the_journal(attempts, saved), (
            f"game {record.id} ({record.game}), seat {number}: a move was lost or repeated.\n"
            f"Sent, and whether acknowledged: {attempts}\nSaved: {saved}"
        )
        acknowledged = [action for action, is_acknowledged in attempts if is_acknowledged]
        counts["moves acknowledged"] += len(acknowledged)
        counts["of those, by browser"] += len(acknowledged) * (number in notes.browsers)
        is_a_members = number in notes.browsers and notes.browsers[number].is_a_members
        counts["of those, by a guest"] += len(acknowledged) * (record.seats[number].guest and not is_a_members)
        counts["of those, by a member's own commands"] += len(acknowledged) * is_a_members
        counts["of those, undos"] += sum(action.kind == "undo" for action in acknowledged)
        counts["moves refused or not acknowledged"] += len(attempts) - len(acknowledged)
    return counts


def _check_private_lines(games, undone, crowd):
    """What the journals meant for one seat must not have reached another. Returns how many lines were looked for."""
    checked, meant = 0, [_meant(record, exported.steps, crowd) for record, exported, _ in games]
    for (record, _, notes), lines in zip(games, meant, strict=True):
        span = notes.absent_at, notes.over_at + _STRAGGLING_SECONDS
        near = [
            other
            for (_, _, each), other in zip(games, meant, strict=True)
            if each.absent_at < span[1] and span[0] < each.over_at + _STRAGGLING_SECONDS
        ]
        for number, seat in enumerate(record.seats):
            if seat.computer:
                continue
            name, player = _name_of(seat, crowd), crowd.owner(seat)  # a player hears the channel too
            heard = [text for _, text in player.heard(*span)] if player else []
            heard = " ".join(heard + (notes.browsers[number].lines if number in notes.browsers else []))
            own = " ".join(text for each in near for to, text in each if to in (name, None))
            others = {text for to, text in lines if to not in (name, None) and len(text) > _SHORTEST_SECRET}
            others = [text for text in others if text not in own]
            found = [text for text in others if text in heard]
            leaked = [text for text in found if not any(to in (name, None) and text in each for to, each in undone)]
            assert not leaked, f"{name} heard {leaked}"
            checked += len(others) - len(found)
    return checked


def _meant(record, steps, crowd):
    """Each line, with the name of whom it was for."""
    lines = {line for step in steps for line in step.lines}
    names = {number: _name_of(seat, crowd) for number, seat in enumerate(record.seats)}
    return [(names.get(to), plain(fill_names(text, record.name_of))) for to, text in lines]


def _name_of(seat, crowd):
    return owner.name if (owner := crowd.owner(seat)) else seat.name
