"""The list of commands, and the reading of a command line."""

import contextlib
import importlib
import sys
from collections import Counter
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.version import VERSION
from cyprus_sim._base.words import check_limits, one_of, unknown
from cyprus_sim._cli import commands, streams

# The command `NAME` is the function of that name in `commands/NAME_command.py`. The help has this order.
_NAMES = (
    *("tournament", "compare", "breakdown", "run", "bots", "check", "tune", "train", "exploit", "metagame"),
    *("advise", "review", "play", "report", "replay", "verify", "rules"),
)
COMMANDS = {name: importlib.import_module(f"{commands.__name__}.{name}_command") for name in _NAMES}


class _Commands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        return super().resolve_command(ctx, [one_of("command", args[0], self.commands), *args[1:]])


class _Command(TyperCommand):
    """Shows the text that its function returns. What a bot prints meanwhile goes to standard error."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Typer would keep only the last value of a flag that is given twice."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for flag, times in Counter(given).items():
            if times > 1 and not (flag.multiple or getattr(flag, "is_flag", False)):
                raise InputError(f"{flag.opts[0]} is given twice, and {self.name} takes it once; keep one")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> None:
        check_limits(ctx.params)
        ctx.meta["stdout"] = sys.stdout  # for a command that talks while it runs
        with contextlib.redirect_stdout(sys.stderr):
            text = super().invoke(ctx)
        streams.show(text)


def _show_version(wanted: bool) -> None:
    if wanted:
        streams.show(f"cyprus-sim {VERSION}")
        raise typer.Exit


def _cyprus(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version and exit.", callback=_show_version, is_eager=True),
    ] = False,
    # Here for the help alone: `main.run` takes it from anywhere on the line.
    debug: Annotated[bool, typer.Option("--debug", help="Show the traceback of a failure.")] = False,
) -> None:
    """Strategy research on the domino game Cyprus."""


def command_line() -> Any:
    app = typer.Typer(
        cls=_Commands,
        callback=_cyprus,
        add_completion=False,
        rich_markup_mode=None,  # importing Rich would double the time that --help takes
        context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": _flag_spelling},
    )
    for name, module in COMMANDS.items():
        app.command(cls=_Command)(getattr(module, name))
    return typer.main.get_command(app)


def dispatch(arguments: list[str]) -> int:
    """Runs the command that the arguments name. A mistake in them is an `InputError`."""
    cyprus = command_line()
    try:
        with cyprus.make_context("cyprus", arguments or ["--help"]) as context:
            cyprus.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        raise _usage_error(error) from None
    return 0


def _flag_spelling(flag: str) -> str:
    return flag.lower().replace("_", "-")


def _usage_error(error: typer.TyperException) -> InputError:
    context = getattr(error, "ctx", None)
    way_out = f"see {context.command_path if context else 'cyprus'} --help"
    if context and hasattr(error, "possibilities"):
        given = getattr(error, "option_name", "")
        refusals = getattr(COMMANDS.get(context.command.name), "REFUSED_FLAGS", {})
        if given in refusals:
            return InputError(refusals[given])
        spellings = [flag for parameter in context.command.get_params(context) for flag in parameter.opts]
        flags = [flag for flag in spellings if flag.startswith("--")]
        return unknown("flag", given, [*flags, "--debug"], way_out)
    message = error.format_message().rstrip(".")
    return InputError(f"{message[:1].lower()}{message[1:]}; {way_out}")
