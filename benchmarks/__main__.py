import os
import platform
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks import browsers, evening, hard_tables, lines, pages, pairing, round_trip, scale, self_play
from benchmarks.figures import Figures
from benchmarks.reading import figures as reading
from tests.support.soak import soak


def _soak(folder: Path) -> Figures:
    kills, seed = int(os.environ.get("KILLS", "1000")), int(os.environ.get("SEED", "0"))
    others = dict.fromkeys(("restores", "cut links", "stalls", "silent links", "clock steps"), max(1, kills // 20))
    began = time.monotonic()
    yield from soak(folder, {"kills": kills, **others}, seed).items()
    yield "minutes", f"{(time.monotonic() - began) / 60:.1f}"


SPEED: dict[str, Callable[[Path], Figures]] = {
    "round-trip": round_trip.measure,
    "scale": scale.measure,
    "pages": pages.measure,
    "browsers": browsers.measure,
    "hard-tables": hard_tables.measure,
    "pairing": pairing.measure,
}
PACED = {"lines": lines.measure, "evening": evening.measure}  # they mostly wait, so they run side by side
ALL = SPEED | PACED | {"win-rates": self_play.win_rates, "random-play": self_play.random_play, "soak": _soak}
ALL["reading"] = reading.measure


def main(names: list[str]) -> None:
    if unknown := set(names) - set(ALL):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(ALL)}.")
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}"
    )
    names = names or [*SPEED, *PACED]
    for name in names:
        if name not in PACED:
            _print(name, _run(name))
    paced = [name for name in names if name in PACED]
    with ProcessPoolExecutor(len(PACED)) as pool:
        for name, figures in zip(paced, pool.map(_run_to_its_end, paced), strict=True):
            _print(name, iter(figures))


def _run(name: str) -> Figures:
    with tempfile.TemporaryDirectory(prefix="gm-bench-") as folder:
        yield from ALL[name](Path(folder))


def _run_to_its_end(name: str) -> list[tuple[str, object]]:
    return list(_run(name))


def _print(name: str, figures: Figures) -> None:
    print(f"\n{name}", flush=True)
    for label, figure in figures:
        print(f"  {label:<58} {figure}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
