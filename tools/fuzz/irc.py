"""Lines from the server, through the parser and the session. The first byte says how far sign-on has got."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from gm_bot.irc.message import decode, encode, parse
from gm_bot.irc.registration import LinkError
from tests.support.scripted_server import FAMILIES
from tests.support.world import World
from tools.fuzz.watching import watching

_LINES = """\
PING :irc.test
ERROR :Closing Link (Excess Flood)
:irc.test CAP * LS * :sasl=PLAIN batch echo-message draft/multiline=max-bytes=4096,max-lines=9
:irc.test CAP gm NEW :chghost|:irc.test CAP gm ACK :chghost|:irc.test CAP gm DEL :batch
AUTHENTICATE +|:irc.test 900 gm gm!g@h gm :in|:irc.test 904 gm :failed
:irc.test 433 * gm :in use|:irc.test 001 gm_ :Hi|:irc.test 004 gm_ irc.test u2.10 io nt|:irc.test 376 gm_ :End
:irc.test 005 gm PREFIX=(qov)~@+ CHANMODES=b,k,l,nt MODES=4 MONITOR=9 LINELEN=300 HOSTLEN=9 BOT=B CHANTYPES=# :are
:gm!gm@bot.test JOIN #table|:irc.test 353 gm = #table :@gm +ann bob!b@h|:irc.test 366 gm #table :End
:irc.test 354 gm 77 #table ann ann.test ann HB ann|:irc.test 315 gm #table :End
:irc.test 352 gm #table bob bob.test irc.test bob H :0 Bob|:irc.test 324 gm #table +ntskl key 9
:op!o@h MODE #table +mo-v+b gm gm *!*@*|:ann!ann@ann.test PRIVMSG gm :status
:op!o@h KICK #table gm :out|:irc.test 474 gm #table :banned|:irc.test 470 gm #table #other :forward
:ann!ann@ann.test NICK :anna|:bob!bob@bob.test NICK ann|:gm!gm@bot.test NICK gm2
:ann!ann@ann.test PART #table|:ann!ann@ann.test JOIN #table ann :Ann|:bob!bob@bob.test QUIT :gone
:ann!ann@ann.test ACCOUNT ann|:ann!ann@ann.test CHGHOST a h|:ann!ann@ann.test AWAY :out|:ann!ann@ann.test AWAY
@account=ann;time=2030-01-01T00:00:00.000Z;bot :ann!ann@ann.test PRIVMSG #table :!help
:irc.test BATCH +1 chathistory #table|@batch=1;time=2030-01-01T00:00:00Z :ann!ann@ann.test PRIVMSG gm :buy 1
:ann!ann@ann.test PRIVMSG gm :\x01VERSION\x01|:NickServ!s@services.test NOTICE gm :You are now identified
:ann!ann@ann.test PRIVMSG gm :help|:irc.test 439 gm ann :Please wait 9 seconds|:irc.test 401 gm ann :No such nick
:ann!ann@ann.test PRIVMSG #table :!score|:irc.test 404 gm #table :Cannot send|:irc.test FAIL PRIVMSG NO :no
:ann!ann@ann.test PRIVMSG gm :buy 1|:gm!gm@bot.test PRIVMSG ann :hi|:irc.test PONG irc.test :1
:irc.test 730 gm :ann!a@h,bob|:irc.test 731 gm :ann|:irc.test 303 gm :ann bob|:irc.test 396 gm cloak :is your host
:op!o@h MODE #table +u|:irc.test 730 gm :ann|:irc.test 311 gm ann a h * :A|:irc.test 319 gm ann :@#table
:op!o@h MODE #table +uA|:cy!c@h PRIVMSG #table :!help|:irc.test 734 gm 30 cy :full|:op!o@h MODE #table -uA
:irc.test 317 gm ann 0 1893456000 :idle|:irc.test 263 gm WHOIS :wait|:irc.test 318 gm ann :E
:irc.test 332 gm #table :topic|:ann!ann@ann.test TOPIC #table :new|:bob!bob@bob.test QUIT :*.net *.split
:irc.test 494 gm ann :full|:irc.test 281 gm :ann bob|:irc.test 282 gm :End|:irc.test 718 gm cy[c@h] :is messaging you
:MemoServ!m@services.test NOTICE gm :Please wait 9 seconds|:irc.test 487 gm :Use MemoServ@services.test
""".splitlines()
_SEED_STAGES = (b"\x00", b"\x07", b"\x17", b"\x1f")  # the higher bits choose the server


class Target:
    def __init__(self, folder: Path, clock: Any) -> None:
        self._worlds: list[Any] = [
            World(folder / name, clock, limits=FAMILIES.get(name)) for name in ("plain", "ergo", "inspircd", "oftc")
        ]
        self._clock = clock
        self.latest: list[str] = []
        self.unreached = set[str]()  # a server may send anything, so there is no list to get through
        for world in self._worlds:
            ann, _ = world.enter("ann", "bob")
            world.wait(20)
            ann.send("start bob pace=off")

    def seeds(self) -> Iterator[bytes]:
        return (stage + lines.replace("|", "\n").encode() for lines in _LINES for stage in _SEED_STAGES)

    def words(self) -> set[str]:
        return {f"{word} " for lines in _LINES for word in lines.replace("|", " ").split()} | {"\n", "\r", "9" * 30}

    def run(self, data: bytes) -> None:
        choice = data[0] if data else 0
        world, stage = self._worlds[choice // 8 % len(self._worlds)], choice % 8
        self.latest = [decode(line.rstrip(b"\r")) for line in data[1:].split(b"\n")]
        with watching(world), suppress(LinkError):
            world.disconnect()
            if stage < 4:
                session = world.link.open_session(world.chat)
                self._give(world, world.server.connect()[: 2 * stage])
            else:
                world.connect()
                session = world.link.session
            if ann := world.link.person("ann"):
                world.link.ask_when_connected(ann)
            world.link.leave_memo("ann", "Your turn.")
            session.maintain(time.monotonic())
            self._give(world, self.latest)
            self._clock.tick(6)
            session.maintain(time.monotonic())
            world.bot.tick()
            self._give(world, ["PING :last"])

    def _give(self, world: Any, lines: list[str]) -> None:
        """The scripted server does not answer, since the input speaks for it."""
        for message in filter(None, map(parse, lines)):
            world.link.session.receive(message, time.monotonic())
            world.sent += (encode(line)[:-2].decode() for line in world.link.session.outgoing(time.monotonic()))
