"""Finds the tournament that a command is about, among those that its sender may know of."""

import re
from collections.abc import Callable

from gm_bot.api import Refusal, listed
from gm_bot.api._arguments import nearest, quoted
from gm_bot.commands import naming
from gm_bot.commands.reply import suggestion
from gm_bot.commands.request import Request
from gm_bot.referee.tournaments.records import Tournament

_MOST_ENDED = 3  # for each channel


def may_see(request: Request, tournament: Tournament) -> bool:
    """A secret channel's are for those in it, and are never told in another channel."""
    if not (tournament.secret or request.club.referee.venue.is_secret(tournament.channel)):
        return True
    if link := request.speaker.seat_link:
        return request.same(tournament.channel, link.record.channel)
    if said_in := request.message.said_in:
        return request.same(tournament.channel, said_in.name)
    return request.club.referee.members.fold(tournament.channel) in request.speaker.rooms


def near(request: Request, with_ended: bool = False) -> list[Tournament]:
    """Of the channel that the command is about, or else of the sender's. The live ones come first."""
    referee = request.club.referee
    channels = (
        [request.channel_name] if request.channel_name else [each.name for each in request.speaker.rooms.values()]
    )
    found = [each for name in channels for each in referee.tournaments.live_in(name)]
    found = found if channels else referee.tournaments.live
    for name in channels if with_ended else ():
        latest = referee.storage.tournaments(len(found) + _MOST_ENDED, channel=name)
        found += [each for each in latest if not each.is_live][:_MOST_ENDED]
    return [each for each in found if may_see(request, each)]


def called(request: Request, name: str) -> list[Tournament]:
    """The live ones first, and then the latest. Those near the sender hide any others."""
    found = [each for each in request.club.referee.storage.tournaments(20, name=name) if may_see(request, each)]
    fold, named = request.club.referee.members.fold, request.channel_name
    here = {fold(named)} if named else request.speaker.rooms.keys()
    own = [each for each in found if fold(each.channel) in here]
    return sorted(own if own or request.channel else found, key=lambda each: not each.is_live)


def the_one(
    request: Request, command: str, name: str, fits: Callable[[Tournament], bool], rest: str = ""
) -> Tournament:
    """The one of that name or, with no name, the only live one that fits. `command` and `rest` go round the name."""
    found = called(request, name) if name else [each for each in near(request) if fits(each)] or near(request)
    live = [each for each in found if each.is_live]
    if len(live) > 1:
        choices = [f"{each.channel} {command} {each.name}" if name else f"{command} {each.name}" for each in live]
        names = (each.channel if name else each.name for each in live[:6])
        raise Refusal(f"That could be {listed(names, 'or')}.", cures=[f"{each} {rest}".strip() for each in choices[:6]])
    if found:
        return found[0]
    if not name:
        raise Refusal("No tournament is on.", cures=["tournaments", "help tournament"])
    cause = f"There is no tournament called {quoted(name)}."
    if meant := nearest(name.lower(), [each.name.lower() for each in near(request, with_ended=True)]):
        raise suggestion(f"{command} {meant} {rest}".strip(), cause)
    raise Refusal(cause, cures=["tournaments"])


def offer_if_named(request: Request, line: str) -> None:
    """For a line such as "start cup", which lacks only the word "tournament"."""
    if said := re.fullmatch(r"(join|leave|start|cancel) (?:the )?(?:tournament )?(\S+)", line.lower().strip(" .!")):
        for each in near(request):
            if said[2] == each.name.lower() and not naming.is_here(request, said[2]):
                raise suggestion(f"tournament {said[1]} {each.name}")


def is_heard_by_sender(request: Request, tournament: Tournament) -> bool:
    """Whether they typed in its channel, so that its news is all the answer that they need."""
    return request.message.said_in is not None and request.same(request.message.said_in.name, tournament.channel)
