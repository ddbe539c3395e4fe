"""`tournament join` and `leave`."""

from gm_bot.api import Refusal
from gm_bot.api._text import mentioned
from gm_bot.commands.club import identity
from gm_bot.commands.reply import confirmation
from gm_bot.commands.request import Request
from gm_bot.commands.tournaments import finding
from gm_bot.referee.tournaments import wording
from gm_bot.referee.tournaments.records import MOST_PLAYERS, Entrant, Tournament


def join(request: Request, name: str) -> None:
    member, club, speaker = request.member, request.club, request.speaker
    found = finding.the_one(request, "tournament join", name, lambda each: not each.is_in(member))
    require_live(found)
    if club.referee.members.fold(found.channel) not in speaker.rooms:
        cure = f'"/join {found.channel}" first' if speaker.is_in_chat else "Someone who belongs there can invite you"
        raise Refusal(f"{found.name} is played in {found.channel}. {cure}.")
    require_known(request, found.channel)
    record = _own_entry(request, found) or member.record
    if found.is_in(member) and found.entrants[record].member == member.id:
        request.answer([f"You are in {found.name} already. {_prospect(found)}"], is_personal=True)
        return
    if not (found.takes_entries or found.is_in(member)):
        why = "Its last round has begun" if found.format == "swiss" else "Everyone's games are fixed as it begins"
        raise Refusal(f"It is too late to join {found.name}. {why}.", cures=["tournaments"])
    if record not in found.entrants and len(found.entrants) >= MOST_PLAYERS:
        raise Refusal(f"{found.name} is full: a tournament takes {MOST_PLAYERS} players.", cures=["tournaments"])
    has_twin = record not in found.entrants and any(
        request.same(each.name, speaker.name) for each in found.entrants.values()
    )
    if has_twin and not request.is_confirmed:
        cause = f"{found.name} has someone called {speaker.name} already, and this would enter a second."
        raise confirmation(f"tournament join {found.name}", f"{cause} {identity.how_to_prove(club, speaker)}".strip())
    draft = found.draft()
    draft.entrants[record] = Entrant(member=member.id, name=speaker.name)
    keep(request)
    club.referee.tournaments.save(draft)
    weekly = " You stay in it from week to week, until you leave or miss a game." * (draft.weekly_from is not None)
    news = f"{mentioned(speaker.name)} joins {draft.name}, which makes {len(draft.active)}. {_prospect(draft)}"
    request.answer([news + weekly * (draft.format != "season")])


def leave(request: Request, name: str) -> None:
    # Someone who has left a secret channel can still withdraw, though they see no more of it.
    entered = [each for each in request.club.referee.tournaments.live if each.is_in(request.member)]
    named = [each for each in entered if each.name.lower() == name.lower() and not request.channel_name]
    found = named[0] if len(named) == 1 else finding.the_one(request, "tournament leave", name, entered.__contains__)
    require_live(found)
    record = _own_entry(request, found)
    if record is None or found.entrants[record].out:
        raise Refusal(f"You are not in {found.name}.", cures=["tournaments"])
    request.answer(
        [f"{mentioned(request.speaker.name)} leaves {found.name}.{take_out(request, found, record, 'left')}"]
    )


def take_out(request: Request, tournament: Tournament, record: str, how: str) -> str:
    """Returns a sentence on any game of theirs that is still in play."""
    draft, own = tournament.draft(), [bout for bout in tournament.bouts if record in bout.players]
    if draft.format == "season" and own:
        raise Refusal("A season counts every rated game and seats nobody, so nobody can be taken out of it.")
    if own or draft.rota:
        draft.amend_entry(record, out=how)
    else:
        del draft.entrants[record]
    request.club.referee.tournaments.save(draft)
    return "".join(f" Game {bout.game} goes on, and still counts." for bout in own if bout.game and not bout.is_over)


def require_live(tournament: Tournament) -> None:
    if not tournament.is_live:
        raise Refusal(
            f"{tournament.name} is {tournament.state}.", cures=[f"standings {tournament.name}", "tournaments"]
        )


def require_known(request: Request, channel: str = "") -> None:
    """A tournament outlasts a connection, so it is for those whom the bot will know again."""
    club, speaker, channel = request.club, request.speaker, channel or request.channel_name or ""
    if speaker.member.guest:
        raise Refusal("That is for members. Ask a player to invite you again, which makes you one.")
    if club.referee.bans.holds(speaker.member, speaker.account, speaker.mask, channel):
        raise Refusal(f"An admin has banned you from games in {channel}.")
    if club.settings.irc.require_account and not speaker.account:
        raise Refusal("Players here need a services account. Log in with NickServ first.")


def keep(request: Request) -> None:
    """Store the sender, who gets a code if they have none, as with a first seat."""
    member = request.member
    needs_code = member.needs_code or (request.speaker.is_in_chat and not member.code_hashes)
    request.club.referee.members.save(member, needs_code=needs_code)


def _own_entry(request: Request, tournament: Tournament) -> str | None:
    """Someone who only has a member's nick and address must not take over or end that member's entry."""
    member, record = request.member, tournament.entry_of(request.member)
    if record and tournament.entrants[record].member != member.id and not member.has_own_record:
        cure = identity.how_to_prove(request.club, request.speaker)
        raise Refusal(cure or 'That needs proof of who you are. Send me "rejoin CODE" with your code.')
    return record


def _prospect(tournament: Tournament) -> str:
    if tournament.format == "season":
        return f"{wording.terms_of(tournament)} {wording.timing_of(tournament)}"
    if tournament.state == "open":
        return wording.timing_of(tournament)
    return f"I seat everyone for round {tournament.round + 1} as it begins."
