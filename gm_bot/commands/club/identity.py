"""`me` and `rejoin`: whom the bot takes someone for, and how they prove otherwise."""

from gm_bot.api import Refusal, counted, listed
from gm_bot.commands.context import Club
from gm_bot.commands.declaration import host_command
from gm_bot.commands.request import Request
from gm_bot.commands.speaker import Speaker
from gm_bot.people import codes
from gm_bot.people.member import Member, tagged
from gm_bot.referee import amending
from gm_bot.referee.table import Table

_PROOFS = {
    "account": "by your services account",
    "code": "by your code",
    "connection": "by this connection",
    "mask": "by your nick and address, which this bot trusts",
    "link": "by your seat's link, which opens only this game",
    "browser": "by this browser's sign-in",
}


@host_command(
    "me", "Whom I take you for, and by what proof.", sayings=("who am i", "whoami"), personal=True, by_link=True
)
def me(request: Request, _arguments: str) -> None:
    club, speaker, member = request.club, request.speaker, request.member
    name = tagged(speaker.name, member.record)
    if _is_only_alike(speaker):
        facts = [
            f"You have the same nick and address as {name} had, which gives that record and games with no secrets."
        ]
    elif club.referee.members.is_stored(member):
        facts = [f"You are {name}, {_PROOFS[speaker.proof]}{f' {speaker.account}' * (speaker.proof == 'account')}."]
    else:
        facts = [f"You are {name}, and new to me. You will get a code with your first seat."]
    games = [str(table.record.id) for table in club.referee.tables.played_by(member) if request.is_at(table)]
    if games and not speaker.seat_link:
        facts.append(f"You are playing in {_by_number(games)}.")
    if member.browsers:
        facts.append(f'You are signed in on {counted(len(member.browsers), "browser")}; "logout" ends that.')
    request.answer([" ".join(filter(None, [*facts, how_to_prove(club, speaker)]))], is_personal=True)


@host_command(
    "rejoin [CODE]",
    "Prove who you are from a new connection, with the code that you got with your first seat. Without one, "
    "get a new code.",
    examples=("rejoin k7m2p9qx4w",),
    personal=True,
)
def rejoin(request: Request, arguments: str) -> None:
    club, speaker, members = request.club, request.speaker, request.club.referee.members
    if request.message.said_in and arguments:
        raise Refusal(f'A code is a secret. Send it in private: "/msg {club.rooms.nick} rejoin CODE".')
    require_in_sight(request)
    if not speaker.is_in_chat:
        _rejoin_in_a_browser(request, arguments)
        return
    if not arguments:
        if not members.is_stored(speaker.member):
            raise Refusal(f"You have no code yet: it comes with your first seat. {how_to_prove(club, speaker)}".strip())
        members.save(speaker.member, code_hashes=[], needs_code=True)
        request.answer(["Your old code no longer works."], is_personal=True)
        return
    if club.settings.irc.require_account and not speaker.account:
        raise Refusal("Players here need a services account. Log in with NickServ, then send the code again.")
    member = amending.unite(club.referee, speaker.member, _member_with_code(request, arguments))
    members.save(member, account=speaker.account or member.account, question=None)
    club.rooms.prove(speaker, member)
    members.touch(member, needs_code=True)
    has_seats = bool(club.referee.tables.played_by(member))
    request.answer(
        [f"I know you now. Your record {'and your seats are' if has_seats else 'is'} yours again."], is_personal=True
    )


def _rejoin_in_a_browser(request: Request, code: str) -> None:
    member, referee = request.member, request.club.referee
    if code and not member.has_only_a_browser:
        raise Refusal("This browser is signed in already. To join two records, send the code in chat.")
    if code:
        member = request.speaker.member = amending.unite(referee, member, _member_with_code(request, code))
    code, changes = codes.code_shown_at_once()
    referee.members.save(member, **changes)
    request.answer_in_secret(f"Your new code is {code}. Keep it to yourself; the old one no longer works.")


def require_proof(request: Request) -> None:
    """For what gives a way in. The same nick and address as before is not enough."""
    require_in_sight(request)
    if _is_only_alike(request.speaker):
        cure = how_to_prove(request.club, request.speaker)
        raise Refusal(cure or 'That needs proof of who you are. Send me "rejoin CODE" with your code.')


def require_in_sight(request: Request) -> None:
    """Outside the bot's channels nothing shows that a nick has changed hands, so no secret goes there."""
    if request.speaker.is_in_chat and not request.speaker.rooms:
        raise Refusal(f"That needs us to share a channel. {request.club.way_in}, and send it again.")


def proved_seat(request: Request, table: Table) -> int:
    """For what would let someone keep a seat that they only play by the same nick and address, or by a vote."""
    seat = request.seat_at(table)
    if table.record.seats[seat].member != request.member.id:
        raise Refusal('That needs proof that the seat is yours. Send me "rejoin CODE" with your code.')
    return seat


def _by_number(games: list[str]) -> str:
    return f"{'games' if len(games) > 1 else 'game'} {listed(games)}"


def how_to_prove(club: Club, speaker: Speaker) -> str:
    """For someone who has the nick of a member, and has not proved to be them. Otherwise it is empty."""
    namesakes = _namesakes(club, speaker)
    if not namesakes:
        return ""
    waiting = [table for each in namesakes for table in _seats_kept_from(club, speaker, each)]
    games = [str(table.record.id) for table in waiting if table.fold(table.record.channel) in speaker.rooms]
    whom = f"the {speaker.name} of {_by_number(games)}" if games else f"the {speaker.name} whom I knew"
    login = next((f"log in as {each.account}, or " for each in namesakes if each.account), "")
    return f'I cannot tell that you are {whom}. If you are, {login}send me "rejoin CODE" with your code.'


def has_seats_to_prove(club: Club, speaker: Speaker) -> bool:
    """A place in a tournament counts, so that they can prove it before their clock runs."""
    namesakes = _namesakes(club, speaker)
    tournaments = [each for each in club.referee.tournaments.live if each.format != "season"] if namesakes else []
    entered = {each.entrants[record].member for each in tournaments for record in each.active}
    return any(each.id in entered or _seats_kept_from(club, speaker, each) for each in namesakes)


def why_not_seated(request: Request) -> Refusal:
    club, speaker = request.club, request.speaker
    if speaker.seat_link:
        return Refusal("You are no longer playing in this game.")
    for member in _namesakes(club, speaker):
        for table in _seats_kept_from(club, speaker, member):
            room = club.rooms.room(table.record.channel)
            if room and room.key in speaker.rooms:
                return Refusal(how_to_prove(club, speaker))
            if room is None or not room.secret or member.id in speaker.member.resembles:
                return request.why_not_at(table)
    vacant = next(
        (each for key in speaker.rooms for t in club.referee.tables.under(key) if (each := _vacancy(request, t))), ""
    )
    return Refusal(f"You are not playing in a game here. {vacant}".strip(), cures=["status", "start"])


def _is_only_alike(speaker: Speaker) -> bool:
    """Someone who has played on without their code resembles their former self for good, but may have other proof."""
    return bool(speaker.member.resembles) and speaker.proof == "connection"


def _namesakes(club: Club, speaker: Speaker) -> list[Member]:
    """Not those who have some connection in sight, for then the speaker is someone else."""
    members = club.referee.members
    named = members.called(speaker.name) if speaker.is_in_chat else []
    found = [*named, *filter(None, map(members.get, speaker.member.resembles))]
    return [
        each
        for each in {each.id: each for each in found}.values()
        if each is not speaker.member and not (each.guest or each.is_connected) and (each.code_hashes or each.account)
    ]


def _seats_kept_from(club: Club, speaker: Speaker, member: Member) -> list[Table]:
    return [table for table in club.referee.tables.played_by(member) if table.seat_of(speaker.member) is None]


def _vacancy(request: Request, table: Table) -> str:
    if table.record.phase != "playing" or request.number not in (None, table.record.id):
        return ""
    for number, seat in enumerate(table.record.seats):
        if seat.has_a_say and not (seat.guest or request.club.referee.keeper.is_in_reach(table, number)):
            vouch = "" if table.has_secrets else f', or ask the others for "vouch {seat.name} {request.speaker.name}"'
            return f'If you are {seat.name}, send "rejoin CODE" with your code{vouch}.'
    return ""


def _member_with_code(request: Request, text: str) -> Member:
    speaker, guesses = request.speaker, request.club.limits.code_guesses
    guesser = (speaker.mask or speaker.name).rpartition("@")[2] if speaker.is_in_chat else speaker.origin
    if not guesses.has_room(guesser):
        raise Refusal("Too many wrong codes have come from your address. Try again in 10 minutes.")
    if member := request.club.referee.members.with_code(codes.hash_of_code_in(text)):
        return member
    guesses.allow(guesser)
    raise Refusal(
        "That code fits no seat or record. Each works once: look for the newest in my private messages to you."
    )
