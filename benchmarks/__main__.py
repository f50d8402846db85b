"""Times SlopeLab beside its peers, then each feature. It needs a display; Xvfb will do."""

import argparse
import compileall
import math
import os
import statistics
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.common import (
    MILLION,
    ROOT,
    STALL,
    measured_apart,
    python,
    seconds,
    write_staff,
    write_table,
)
from core.formatting import number

LONGEST_STALL = 0.1

# The most that a feature may take, in seconds, and the least that a rate may be.
AT_MOST = {"Open the CSV": 1.0, "Turn the bowl": 1 / 30, "Longest stall while training": 0.1}
AT_MOST |= {"Correct a cell": 0.1, "Added memory after a hundred corrections": 200}
AT_LEAST = {"Frames a second while training": 50, "Frames a second with 30 groups": 50}


def duration(value: float) -> str:
    return f"{number(value * 1000, 2)} ms" if value < 1 else f"{number(value, 3)} s"


def spelled(name: str, value: float) -> str:
    if "a second" in name:
        return number(float(f"{value:.3g}"), 2)
    return f"{value:,.0f} MB" if "memory" in name else duration(value)


def line(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*titles: str) -> None:
    print()
    line(*titles)
    line(*["---"] * len(titles))


def print_peers(folder: Path) -> None:
    heading("Work", "SlopeLab", "Best peer", "Its time", "Its time ÷ ours", "Goal", "Met")
    for suite in peers.SUITES:
        for one in suite(folder):
            ratio = one.theirs / one.ours
            verdict = (
                ("", "")
                if one.goal is None
                else (f"≥ {number(one.goal, 2)}", "yes" if ratio >= one.goal else "**no**")
            )
            line(
                one.work,
                duration(one.ours),
                one.peer,
                duration(one.theirs),
                number(ratio, 2),
                *verdict,
            )
    megabytes = measured_apart("-m", "benchmarks.launch", "slopelab")["megabytes"]
    print(f"\nMemory at launch: {megabytes:.0f} MB.")


def command_line(path: Path, staff: Path) -> dict[str, float]:
    folder, study = path.parent, [staff, "--y", "y", "--x", "x"]
    groups = [*study, "--x", "office", "--interact", "x", "office"]
    held_out = [*study, "--x", "age", "--validation", "0.2"]
    calls: dict[str, list[object]] = {
        "`slopelab fit`": [path],
        "`fit --plot fit=…`": [path, "--plot", f"fit={folder / 'out.png'}"],
        "`fit --report`": [path, "--report", folder / "out.html"],
        "`fit --fitted`": [path, "--fitted", folder / "out.csv"],
        "`fit --report`, as PDF": [path, "--report", folder / "out.pdf"],
        "`fit --script`": [path, "--script", folder / f"{path.stem}.py"],
        "`fit --animation`": [path, "--animation", folder / "out.gif"],
        "`fit --save`": [path, "--save", folder / "out.slopelab"],
        "`fit` on that project": [folder / "out.slopelab"],
        "`fit --column --filter`": [
            *study,
            "--column",
            "z=ln(y)",
            "--filter",
            "age > 30",
        ],
        "`fit --stack`": [*study, "--stack", "age", "rating"],
        "`fit`, 30 slopes, weights and HC3": [*groups, "--weights", "rating", "--errors", "hc3"],
        "`fit --plot validation=…`": [*held_out, "--plot", f"validation={folder / 'out.png'}"],
        "`fit --penalty lasso`": [*held_out, "--penalty", "lasso"],
        "`fit --loss huber`": [*study, "--loss", "huber"],
        "`fit --compare-optimizers`": [*study, "--compare-optimizers"],
        "`fit --fitted`, the staff as xlsx": [*study, "--fitted", folder / "out.xlsx"],
    }
    return {
        name: seconds(partial(python, "main.py", "fit", *call), 1) for name, call in calls.items()
    }


def misses(name: str, by_rows: dict[int, float], stall: float) -> list[str]:
    least, most = AT_LEAST.get(name, 0), AT_MOST.get(name, math.inf)
    found = [f"at {rows:,}" for rows, value in by_rows.items() if not least <= value <= most]
    return [*found, "stalls"] if stall > LONGEST_STALL else found


def goal_of(name: str) -> str:
    if name in AT_LEAST:
        return f"≥ {spelled(name, AT_LEAST[name])}"
    return spelled(name, AT_MOST[name]) if name in AT_MOST else ""


def measure(rows: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SLOPELAB_HOME"] = folder
        path = write_table(Path(folder) / "table.csv", rows, gaps=True)
        staff = write_staff(Path(folder) / "staff.csv", max(rows, 300))
        figures = measured_apart("-m", "benchmarks.window", path)
        figures |= measured_apart("-m", "benchmarks.editing", staff)
        return figures | measured_apart("-m", "benchmarks.study", staff) | command_line(path, staff)


def print_features(sizes: list[int], round_count: int) -> None:
    """The sizes take turns, so that a busy minute on the machine spoils one round of one size."""
    rounds = [{rows: measure(rows) for rows in sizes} for _ in range(round_count)]
    figures = {
        name: {rows: statistics.median(one[rows][name] for one in rounds) for rows in sizes}
        for name in rounds[0][sizes[0]]
    }
    titles = (f"{rows:,} rows" for rows in sizes)
    heading("Feature", *titles, "Goal", "Longest stall", "Missed")
    for name, by_rows in figures.items():
        if not name.startswith(STALL):
            stall = max(figures.get(STALL + name, {}).values(), default=0)
            missed = ", ".join(misses(name, by_rows, stall))
            times = (spelled(name, value) for value in by_rows.values())
            line(
                name,
                *times,
                goal_of(name),
                duration(stall) if stall else "",
                missed and f"**{missed}**",
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--rows", type=int, nargs="*", default=[5, 10_000, MILLION])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    for package in ("core", "gui", "resources"):  # as an installed copy would be
        compileall.compile_dir(ROOT / package, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SLOPELAB_HOME"] = scratch
        if not options.no_peers:
            print_peers(Path(scratch))
    if options.rows:
        print_features(options.rows, options.rounds)
