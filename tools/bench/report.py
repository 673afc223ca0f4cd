"""Figures, and the Markdown table that they are printed as."""

import os
import platform
from collections.abc import Iterable, Sequence
from math import ceil
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    measured: str
    against: str
    result: str
    target: str
    met: bool


def ms(seconds: float) -> str:
    return f"{seconds * 1e3:.{3 if seconds < 1e-3 else 2 if seconds < 0.01 else 1}f} ms"


def p99(samples: Sequence[float]) -> float:
    return sorted(samples)[ceil(len(samples) * 0.99) - 1]


def at_most(what: str, ours: float, base: float, most: float, measured: str = "", against: str = "") -> Row:
    ratio = ours / base
    result = f"{ratio:.{2 if most < 2 else 1}f}×"
    return Row(what, measured or ms(ours), against or ms(base), result, f"at most {most}×", ratio <= most)


def faster(what: str, ours: float, theirs: float, least: float) -> Row:
    ratio = theirs / ours
    measured, against = f"{ours * 1e3:.4f} ms", f"{theirs * 1e3:.4f} ms"
    return Row(what, measured, against, f"{ratio:.1f}× faster", f"at least {least}×", ratio >= least)


def markdown(rows: Iterable[Row]) -> str:
    lines = ["| What | Measured | Against | Result | Target | Met |", "|---|---|---|---|---|---|"]
    lines += [f"| {' | '.join(row[:-1])} | {'yes' if row.met else '**no**'} |" for row in rows]
    return "\n".join(lines)


def machine() -> str:
    info = Path("/proc/cpuinfo")
    names = [line for line in info.read_text().splitlines() if line.startswith("model name")] if info.exists() else []
    processor = names[0].partition(": ")[2] if names else platform.machine()
    software = f"{platform.system()}, Python {platform.python_version()} and SQLite"
    load, cores = os.getloadavg()[0], os.cpu_count() or 1
    busy = ". **The machine was busy, so the times and ratios mean little**" if load > cores / 2 else ""
    return f"{cores} cores of {processor}, with {software}, at a load average of {load:.1f}{busy}"
