"""How figures are worked out and written."""

import os
import re
import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path

Figures = Iterator[tuple[str, object]]


def median_ms(seconds: Sequence[float]) -> float:
    return round(1000 * statistics.median(seconds), 3)


def percentile(seconds: Sequence[float], rank: int) -> float:
    return statistics.quantiles(seconds, n=100, method="inclusive")[rank - 1]


def spread_ms(seconds: Sequence[float]) -> str:
    return f"median {median_ms(seconds)} ms, 99th percentile {1000 * percentile(seconds, 99):.2f} ms"


def ratio(seconds: Sequence[float], usual: Sequence[float]) -> float:
    return round(statistics.median(seconds) / statistics.median(usual), 2)


def resident_mb(pid: int, field: str = "VmRSS") -> int:
    return round(int(re.findall(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024)


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")  # in user mode, and in the kernel
