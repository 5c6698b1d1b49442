"""The command lines that play a run again, to the same figures."""

import shlex

from cyprus_sim._document.figures import Summary, games
from cyprus_sim._game.rules import Rules, set_options


def command_line(*words: str) -> str:
    return shlex.join(["cyprus", *words])


def as_operand(path: str) -> str:
    """A path that no command takes for a flag."""
    return f"./{path}" if path.startswith("-") else path


def run_flags(summary: Summary) -> list[str]:
    """The flags for a run's rules, length and seed."""
    length = [f"--{games(summary)}", str(summary[games(summary)])]
    return [*rules_flags(Rules(**summary["rules"])), *length, "--seed", str(summary["seed"])]


def rules_flags(rules: Rules) -> list[str]:
    options = set_options(rules)
    flags = ["--rules", rules.preset, "--players", str(options.pop("players"))]
    for option, value in options.items():
        flags += ["--set", f"{option}={str(value).lower()}"]
    return flags
