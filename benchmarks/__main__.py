import os
import platform
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import lines, pages, round_trip, scale, self_play
from tests.support.soak import soak

Figures = Iterator[tuple[str, object]]


def _soak(folder: Path) -> Figures:
    kills, seed = int(os.environ.get("KILLS", "1000")), int(os.environ.get("SEED", "0"))
    others = dict.fromkeys(("cut links", "stalls", "silent links", "clock steps"), max(1, kills // 20))
    began = time.monotonic()
    yield from soak(folder, {"kills": kills, **others}, seed).items()
    yield "minutes", f"{(time.monotonic() - began) / 60:.1f}"


SPEED: dict[str, Callable[[Path], Figures]] = {
    "round-trip": round_trip.measure,
    "scale": scale.measure,
    "pages": pages.measure,
    "lines": lines.measure,
}
ALL = SPEED | {"win-rates": self_play.win_rates, "random-play": self_play.random_play, "soak": _soak}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(ALL):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(ALL)}.")
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}"
    )
    for name in names or SPEED:
        print(f"\n{name}")
        with tempfile.TemporaryDirectory(prefix="gm-bench-") as folder:
            for label, figure in ALL[name](Path(folder)):
                print(f"  {label:<62} {figure}", flush=True)


main(sys.argv[1:])
