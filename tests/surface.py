"""The public surface, read from the code. `python -m tests.surface` writes surface.txt."""

import importlib
import inspect
import typing
from pathlib import Path

import cyprus_sim as cy
from cyprus_sim._bots.finding import built_in_files
from cyprus_sim._cli.app import command_line
from cyprus_sim.adapters.batched import BatchEnv

LIST = Path(__file__).with_suffix(".txt")
MODULES = ["", ".features", ".plots", ".adapters.batched", ".adapters.pettingzoo", ".adapters.openspiel"]
MODULES += [".adapters.gymnasium"]
MADE_BY_USERS = {"BatchEnv", "Env", "Game", "Move", "Rollouts", "Rules", "VectorEnv", "raw_env"}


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


if __name__ == "__main__":
    LIST.write_text(listing(), encoding="utf-8")
