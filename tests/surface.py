"""The public surface, read from the code. `python -m tests.surface` writes docs/api.md and surface.txt."""

import importlib
import inspect
import typing
from pathlib import Path

import cyprus_sim as cy
from cyprus_sim._bots.finding import built_in_files
from cyprus_sim._cli.app import command_line
from cyprus_sim.adapters.batched import BatchEnv
from tests.pages import DOCS

LIST = Path(__file__).with_suffix(".txt")
MODULES = ["", ".features", ".plots", ".adapters.batched", ".adapters.pettingzoo", ".adapters.openspiel"]
MADE_BY_USERS = {"BatchEnv", "Game", "Move", "Rollouts", "Rules", "raw_env"}
# By the page that describes them in full: what the reference lists.
PAGES = {
    "Tournaments": ("tournaments.md", "tournament Result"),
    "Comparisons": ("statistics.md", "compare Comparison"),
    "Why A beats B": ("why.md", "decisions"),
    "Studies": ("studies.md", "sweep run"),
    "Runs on disk": ("runs.md", "load verify"),
    "Writing a bot": ("bots.md", "strategy bot Bot check"),
    "The view": ("view.md", "View Views Move Tile Tiles Suits Event"),
    "Features": ("features.md", "features"),
    "Tuning": ("tuning.md", "tune Tuning"),
    "Rules and games": ("rules.md", "Rules Game"),
    "Search": ("search.md", "Rollouts"),
    "Advice": ("advice.md", "advise Advice"),
    "Plots": ("notebooks.md", " ".join(f"plots.{name}" for name in cy.plots.__all__)),
    "Reports": ("reports.md", "report"),
    "Replays": ("replay.md", "replay Replay"),
    "Interfaces": (
        "interfaces.md",
        "adapters.batched.BatchEnv adapters.pettingzoo.env adapters.pettingzoo.raw_env "
        "adapters.openspiel.load_game",
    ),
    "Errors": ("tournaments.md#failures", "CyprusError InputError IllegalMoveError BotError SlowBotWarning"),
}
INTRODUCTION = """\
# API reference

The public names of `import cyprus_sim as cy`. Each heading leads to the page that describes them in full,
and `help()` has every argument. An adapter is imported by its full name.

These names, the built-in bots, the commands with their flags and JSON keys, and the
[stored formats](formats.md) keep working in every later release. Anything whose name or module starts with
an underscore is private.
"""


def signature(function):
    """Names, kinds and defaults: all that a caller depends on."""
    found = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in found.parameters.values() if each.name != "self"]
    return str(found.replace(parameters=bare, return_annotation=found.empty))


def members(thing):
    """Of a class, or of an instance, which also shows what its constructor sets."""
    cls = thing if inspect.isclass(thing) else type(thing)
    ours = [base for base in cls.__mro__ if base.__module__.startswith("cyprus_sim")]
    names = {each for base in ours for each in [*vars(base), *inspect.get_annotations(base)]}
    for name in sorted(name for name in {*names, *getattr(thing, "__dict__", ())} if name[0] != "_"):
        value = getattr(cls, name, None)
        yield name + (signature(value) if callable(value) else "")


def public():
    """By dotted name, less `cy.`: each value, and its signature if users call it."""
    found = {}
    for suffix in MODULES:
        module = importlib.import_module(f"cyprus_sim{suffix}")
        for name in sorted(module.__all__):
            value = getattr(module, name)
            is_called = inspect.isfunction(value) or name in MADE_BY_USERS
            found[f"{suffix}.{name}"[1:]] = value, signature(value) if is_called else ""
    return found


def reached():
    """What users get from something public, and do not import."""
    view, env = cy.Game(seed=1).view(), BatchEnv(1, seed=1)
    env.reset()
    why = importlib.import_module("cyprus_sim._why.result").Why
    returns = {"check(...)": cy.check, "verify(...)": cy.verify, "rollouts.play(...)": cy.Rollouts.play}
    return {
        "view.ends": view.ends,
        "view.rules": view.rules,
        "view.seats[seat]": view.seats[0],
        "views": env.views,
        "views.actions": env.actions,
        "views.history": env.views.history,
        "comparison.why": why,
        **{name: typing.get_type_hints(function)["return"] for name, function in returns.items()},
    }


def listing():
    lines = []
    for name, (value, arguments) in public().items():
        lines.append(f"cy.{name}{arguments}")
        if inspect.isclass(value) and value is not cy.Views:
            lines += [f"cy.{name}.{member}" for member in members(value)]
    lines += [f"{name}.{member}" for name, thing in reached().items() for member in members(thing)]
    for name, command in command_line().commands.items():
        flags = [each.opts[0] if each.opts[0][0] == "-" else each.metavar for each in command.params]
        lines += [f"cyprus {name} {flag}" for flag in flags]
    lines += [f"bot {name}({', '.join(cy.bot(name).parameters)})" for name in built_in_files()]
    return "\n".join([*lines, ""])


def reference():
    found, parts = public(), [INTRODUCTION]
    for title, (page, names) in PAGES.items():
        parts.append(f"## [{title}]({page})\n")
        for name in names.split():
            value, arguments = found[name]
            summary = " ".join(inspect.getdoc(value).split("\n\n")[0].split())
            inside = (
                members(reached()["views"] if value is cy.Views else value) if inspect.isclass(value) else ()
            )
            has = ", ".join(f"`{member}`" for member in inside)
            parts.append(
                f"- `{name}{arguments}`  \n  {summary}" + (f"  \n  Members: {has}." if has else "") + "\n"
            )
    parts.append("## Commands\n\n`cyprus COMMAND --help` lists the flags, which the keywords above mirror.\n")
    rows = [f"| `{name}` | {each.help.splitlines()[0]} |\n" for name, each in command_line().commands.items()]
    return "\n".join([*parts, "".join(["| Command | Job |\n|---|---|\n", *rows])])


if __name__ == "__main__":
    LIST.write_text(listing(), encoding="utf-8")
    (DOCS / "api.md").write_text(reference(), encoding="utf-8")
