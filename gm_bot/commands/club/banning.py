"""`admin ban`, `unban` and `bans`."""

from gm_bot.api import Refusal, packed
from gm_bot.commands import naming
from gm_bot.commands.club import moderating
from gm_bot.commands.request import Request
from gm_bot.config import NICK
from gm_bot.people.bans import Ban


def ban(request: Request, name: str, channel: str) -> None:
    club, speaker, place = request.club, request.speaker, _place_of_ban(request, channel)
    new, fold = _ban_on(request, name), club.referee.members.fold
    new.channel = fold(place)
    if new.binds(speaker.member, speaker.account, speaker.mask, fold):
        raise Refusal(f"{new.pattern or name} would ban you too. Name an account, or a narrower mask.")
    club.referee.bans.add(new)
    moderating.log_act(request, f"ban {_described(new)!r} in {place or 'every channel'}")
    for table in moderating.in_charge_of(request):
        for number, seat in reversed(list(enumerate(table.record.seats))):
            holders = filter(None, map(club.referee.members.get, (seat.member, seat.stand_in)))
            is_bound = any(new.binds(each, each.account, each.mask, fold) for each in holders)
            if is_bound and table.is_playing(number) and new.channel in ("", fold(table.record.channel)):
                moderating.take_out(request, table, number)
    moderating.announce(request, place, f"{_described(new)} is banned from games{f' in {place}' if place else ''}.")


def unban(request: Request, name: str, channel: str) -> None:
    bans, place = request.club.referee.bans, _place_of_ban(request, channel)
    members = {each.id for each in naming.members_called(request, name)}
    names = (name, f"*!{name}")
    found = [
        each
        for each in bans.entries
        if each.member in members
        or any(request.same(one, other) for one in names for other in (each.name, each.pattern))
    ]
    if not found:
        raise Refusal(f"{name[:64] or 'Nobody of that name'} is not banned.", cures=["admin bans"])
    here = [each for each in found if request.same(each.channel, place)]
    if not here:
        command = f"admin unban {name} {found[0].channel}".strip()
        cure = f'An admin lifts it with "{command}".'
        raise Refusal(f"That ban is for {found[0].channel or 'every channel'}. {cure}")
    bans.lift(here)
    moderating.log_act(request, f"unban {_described(here[0])!r} in {place or 'every channel'}")
    moderating.announce(request, place, f"{_described(here[0])} may play again.")


def list_bans(request: Request, channel: str, _extra: str) -> None:
    own = request.club.referee.members.fold(_place_of_ban(request, channel)) or None
    entries = [each for each in request.club.referee.bans.entries if own in (None, each.channel)]
    rows = [f"{_described(each)} {each.channel}".strip() for each in entries]
    request.answer(packed(rows, " | ")[:20] or ["Nobody is banned."], is_personal=True)


def _described(ban: Ban) -> str:
    if ban.member or ban.name != ban.pattern:
        return f"{ban.name} ({ban.pattern})" if ban.pattern not in ("", ban.name) else ban.name
    return ban.pattern if "@" in ban.pattern else f"The account {ban.pattern}"


def _ban_on(request: Request, name: str) -> Ban:
    """A member is banned with their account, or else with their address."""
    club = request.club
    if request.same(name, club.rooms.nick):
        raise Refusal('That is my own nick. "admin part #CHANNEL" sends me away.')
    if "@" in name and len(name) <= 200:
        pattern = name if "!" in name else f"*!{name}"
        return Ban(name=pattern, pattern=pattern)
    seats = [
        seat
        for table in moderating.in_charge_of(request)
        for seat in table.record.seats
        if request.same(name, seat.name)
    ]
    seated = list({each.id: each for seat in seats if (each := club.referee.members.get(seat.member))}.values())
    speaker = club.rooms.speaker_called(name)
    if found := naming.members_called(request, name) if speaker or not seated else seated:
        member = naming.the_member_called(name, found)
        account, mask = (speaker.account, speaker.mask) if speaker else (member.account, member.mask)
        pattern = account or (f"*!{mask.partition('!')[2]}" if mask else "")
        if pattern or member.code_hashes or member.invited_at:
            return Ban(name=name.partition(".")[0], member=member.id, pattern=pattern)
    if seats or found:
        raise Refusal(f"{name} has no account or address to ban, only a seat.", cures=[f"admin remove {name}"])
    if not NICK.fullmatch(name):
        raise Refusal('Name an account, a nick that I know, or a mask, as in "admin ban *!*@some.host".')
    if not club.rooms.has_accounts:
        cause = f"I know nobody called {name}, and this network has no accounts, so that would bind nobody."
        raise Refusal(f"{cause} A mask bans a nick or an address.", cures=[f"admin ban {name}!*@*"])
    return Ban(name=name, pattern=name)


def _place_of_ban(request: Request, channel: str) -> str:
    """An admin's holds everywhere, unless they name a channel; an operator's holds in their own."""
    has_bans = any(request.same(channel, each.channel) for each in request.club.referee.bans.entries)
    if channel and not (has_bans or request.club.rooms.wants(channel)):
        raise Refusal(f'I am in no channel called {channel[:64]}. Name one, as in "admin ban bob #games", or none.')
    if request.is_from_admin:
        return channel or request.channel or ""
    meant = channel or request.channel_name
    own = [name for name in moderating.operated(request) if meant is None or request.same(name, meant)]
    if len(own) != 1:
        raise Refusal("Send that in the channel that you are an operator of.")
    return own[0]
