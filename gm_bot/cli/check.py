"""`gm-bot check`: tries the settings, the database and the network, and says what to mend."""

import asyncio
import logging
import os
import time
from pathlib import Path

from gm_bot.api import listed
from gm_bot.bot import installed_games
from gm_bot.chat.network import Parcel, Report
from gm_bot.cli.reach import faults_of_reach
from gm_bot.config import Irc, Settings
from gm_bot.irc.link import Link
from gm_bot.irc.session import Session
from gm_bot.problem import Problem
from gm_bot.store.backups import require_folder_for_backups
from gm_bot.store.database import AlreadyRunning, copy_before_migration, open_for_bot
from gm_bot.store.files import require_sound_database


def check(settings: Settings) -> None:
    logging.disable()
    names = ", ".join(rules.name for rules in installed_games(settings))
    print(f"ok    Settings. Games: {names}.")
    for remark in settings.remarks:
        print(f"note  {remark}")
    is_running = _check_database(settings.database.path)
    if settings.backup.every_hours:
        require_folder_for_backups(settings.backup_folder)
        print(f"ok    Backups can be written to {settings.backup_folder}.")
    faults = asyncio.run(faults_of_reach(settings, is_running))
    for fault in faults:
        print(f"FAIL  {fault}")
    asyncio.run(_check_network(settings, is_running))
    if faults:
        raise Problem("Players are given an address that does not work. The lines marked FAIL say what to mend.")


def _check_database(path: Path) -> bool:
    if path.is_file() and os.access(path, os.R_OK):
        require_sound_database(path)
    try:
        with open_for_bot(path) as connection:
            if kept := copy_before_migration(connection):
                print(f"ok    Database {path} has been migrated. A checked copy of it as it was is {kept}.")
            print(f"ok    Database {path} can be written, and is up to date.")
    except AlreadyRunning:
        print(f"ok    Database {path} is in use by a running bot.")
        return True
    return False


async def _check_network(settings: Settings, is_running: bool) -> None:
    irc, link = settings.irc, Link(settings.irc)
    link.leaves_unwanted_channels = False
    for name in irc.channels:
        link.join(name, irc.key_of(name))
    print(f"...   Connecting to {irc.host} port {irc.port}{' with TLS' if irc.tls else ''}.", flush=True)
    connection = asyncio.create_task(link.connect_once(_Bystander()))
    try:
        give_up = time.monotonic() + 2 * irc.timeout_seconds + 3 * len(irc.channels) / irc.lines_per_second
        while not (link.session and link.online and link.session.channels.settled):
            if (await asyncio.wait([connection], timeout=0.05))[0]:
                raise Problem(str(connection.result()))
            if time.monotonic() > give_up:
                raise Problem("The server did not answer the bot's JOIN. Check irc.channels.")
        session = link.session
        security = ("TLS, verified" if irc.tls_verify else "TLS, NOT verified") if irc.tls else "NOT encrypted"
        print(f"ok    Connected to {irc.host} port {irc.port} ({security}) as {link.nick}.")
        _describe_server(session, irc)
        if (refusal := session.registration.nick_refusal) and not is_running:
            print(f"note  The server refused the nick {irc.nick}: {refusal!r}. The bot keeps asking; or set irc.nick.")
        if irc.sasl:
            print(f"ok    Logged in by {irc.sasl.mechanism}.")
        if "account-tag" not in session.registration.capabilities and "WHOX" not in session.features:
            if irc.require_account:
                raise Problem("This server does not tell accounts, so nobody could play. Unset irc.require_account.")
            print("note  This server does not tell accounts, so seats rest on connections and rejoin codes.")
            if any("@" not in admin for admin in irc.admins):
                print('note  An account in irc.admins matches nobody here. Give a mask, such as "*!*@my.own.host".')
        for name in irc.channels:
            if link.channel(name) is None:
                reason = session.channels.refusal(name) or "no answer"
                raise Problem(f"Cannot join {name}: {reason!r}. Check irc.channels and irc.channel_keys.")
            print(f"ok    Joined {name}.")
    finally:
        await link.quit("Only checking my settings.", patience=0)
        connection.cancel()


def _describe_server(session: Session, irc: Irc) -> None:
    pace, family = session.sending.bucket.pace, session.family
    print(f"ok    The server is {family.name}: {pace.burst} lines at once, then {pace.lines_per_second:g} a second.")
    if own := sorted({"burst", "lines_per_second"} & irc.model_fields_set):
        keys = listed(f"irc.{key}" for key in own)
        print(f"note  You set that pace. Unless the server exempts the bot, remove {keys}, and it will suit itself.")
    if family.advice:
        print(f"note  {family.advice}")


class _Bystander:
    """A listener that takes no part in anything."""

    def report(self, report: Report) -> None: ...
    def next_parcel(self, can_spare: bool) -> Parcel | None:
        return None
