"""Time to an answer."""

from benchmarks import markdown
from benchmarks.bench import CYPRUS, Bench, interleaved, run

_SMALL = ("tournament", "--hands", "1000")


def measure(bench: Bench) -> str:
    cache = {"CYPRUS_CACHE_DIR": str(bench.scratch / "cache")}
    cold = run([*CYPRUS, *_SMALL], cache)
    warm, helped = interleaved(
        [lambda: run([*CYPRUS, *_SMALL], cache).seconds, lambda: run([*CYPRUS, "--help"]).seconds],
        bench.rounds,
    )
    small = f"`cyprus {' '.join(_SMALL)}`"
    rows = [
        ("`cyprus --help`", helped),
        (f"{small}, warm cache", warm),
        (f"{small}, first run", cold.seconds),
    ]
    says = "says" if "compiling" in cold.errors.lower() else "**does not say**"
    return markdown.table(
        ["Command", "Seconds"],
        [[label, f"{seconds:.2f}"] for label, seconds in rows],
        f"Wall time of the whole process. {markdown.medians(bench.rounds)} "
        f"The first run is timed once, with an empty `CYPRUS_CACHE_DIR`; it {says} that it is compiling, "
        f"and peaks at {cold.peak_bytes / 1e6:.0f} MB.",
    )
