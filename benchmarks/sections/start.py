"""Time to an answer."""

import os
import shlex
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from benchmarks import markdown
from benchmarks.bench import CYPRUS, Bench, interleaved
from benchmarks.processes import BenchmarkError, Run, run

_SMALL = ("tournament", "--hands", "1000")
_OTHER_OPTIONS = (
    "--players 10 --hands 1000",
    "--players 6 --rules team+scoring --hands 1000",
    "--players 6 --rules star --hands 1000",
    "--set target=200 --matches 100",
)
_NEW_BOT = """\
import cyprus_sim as cy

@cy.strategy
def new_bot(view, move):
    score = {start}
    for suit in view.ends_after(move):
        if suit in view.held_after(move).suits:
            score += 1
    return score
"""


def measure(bench: Bench) -> str:
    cache = Path(tempfile.mkdtemp(dir=bench.scratch))
    cold = cyprus(_SMALL, cache, compiles=True)
    warm, helped = interleaved(
        [lambda: cyprus(_SMALL, cache).seconds, lambda: cyprus(["--help"], cache).seconds], bench.rounds
    )
    bots = [_new_bot(bench.scratch, number) for number in range(bench.rounds)]
    extra = median(_extra_seconds(bot, cache) for bot in bots)
    for options in _OTHER_OPTIONS:
        cyprus(["tournament", bots[0], "heavy-first", *options.split()], cache)
    small = f"`cyprus {' '.join(_SMALL)}`"
    others = "; ".join(f"`{options}`" for options in _OTHER_OPTIONS)
    # Unless pip has stored the package's bytecode, every run then translates its source again.
    bytecode = " `PYTHONDONTWRITEBYTECODE` was set." if os.environ.get("PYTHONDONTWRITEBYTECODE") else ""
    return markdown.table(
        bench,
        ["Command", "Seconds"],
        [
            ["`cyprus --help`", f"{helped:.2f}"],
            [f"{small}, warm cache", f"{warm:.2f}"],
            [f"{small}, first run", f"{cold.seconds:.2f}"],
            ["A new five-line bot: its first run, less its second", f"{extra:.2f}"],
        ],
        f"Wall time of the whole process. {markdown.medians(bench.rounds)} "
        "The first run is timed once, with an empty `CYPRUS_CACHE_DIR`; it says that it is compiling, "
        f"and peaks at {cold.peak_bytes / 1e6:.0f} MB. The new bot has an `if` in a loop over "
        f"`view.ends_after(move)`. After its first run, these compiled nothing: {others}.{bytecode}",
    )


def cyprus(arguments: Sequence[str], cache: Path, compiles: bool = False) -> Run:
    """Runs the command, and checks that it compiles just when it should."""
    finished = run([*CYPRUS, *arguments], {"CYPRUS_CACHE_DIR": str(cache)})
    command = shlex.join(["cyprus", *arguments])
    if compiles and "Compiling" not in finished.errors:
        raise BenchmarkError(f"{command} did not say that it was compiling")
    if not compiles and "Compiling" in finished.errors:
        raise BenchmarkError(f"{command} compiled, though the cache was warm")
    if "warning:" in finished.errors:  # such as that a bot runs as plain Python
        raise BenchmarkError(f"{command} gave a warning:\n{finished.errors.strip()}")
    return finished


def _new_bot(scratch: Path, number: int) -> str:
    """Writes a bot's file. The number makes its code differ from that of all the others."""
    file = scratch / f"new_bot_{number}.py"
    file.write_text(_NEW_BOT.format(start=number), encoding="utf-8")
    return str(file)


def _extra_seconds(bot: str, cache: Path) -> float:
    arguments = [*_SMALL, bot, "heavy-first"]
    first = cyprus(arguments, cache, compiles=True)
    second = cyprus(arguments, cache)
    return first.seconds - second.seconds
