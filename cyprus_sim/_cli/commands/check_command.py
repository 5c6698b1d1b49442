"""`cyprus check`."""

from typing import Annotated, Any

from typer import Argument, Context, Option

from cyprus_sim._base.errors import BotError
from cyprus_sim._base.words import seed_or_fresh
from cyprus_sim._cli import options, streams

_Bots = Annotated[list[str], Argument(metavar="BOT", hidden=True)]
_Players = Annotated[str | None, Option("--players", metavar="N", help="Only this table size.")]
_Deals = Annotated[
    str | None, Option("--deals", metavar="N", help="The size of the sample. Default: a few seconds' worth.")
]


def check(
    context: Context,
    bots: _Bots,
    rules: options.Preset = None,
    players: _Players = None,
    settings: options.Settings = None,
    deals: _Deals = None,
    seed: options.Seed = None,
    json: options.Json = False,
) -> str:
    """Check that bots play legally, repeatably and fairly.

    Each BOT plays under every preset, unless --rules or --set names one set of rules. Its moves must be
    legal, repeat from the seed, and not depend on hidden tiles, other tables, earlier games or compiling.
    Its speed is shown, and never fails it. The exit status is 1 if any bot fails.

    \b
    Examples:
      cyprus check mine.py:echo
      cyprus check net.py:Net --rules standard --players 6 --seed 1
    """
    import cyprus_sim

    chosen = options.chosen_rules(rules, players, settings) if rules is not None or settings else None
    found, shared_seed = [cyprus_sim.bot(each) for each in bots], seed_or_fresh(seed)
    texts, entries, failures = [], list[dict[str, Any]](), list[BotError]()
    for bot in found:
        try:
            report = cyprus_sim.check(bot, rules=chosen, players=players, deals=deals, seed=shared_seed)
            texts.append(str(report))
            entries.append(report.to_dict())
        except BotError as error:
            failures.append(error)
            entries.append({"name": bot.name, "passed": False, "seed": shared_seed, "error": str(error)})
    if not (texts or json):
        _fail(failures)
    context.call_on_close(lambda: _fail(failures))  # after the text has been shown
    return streams.as_json({"passed": not failures, "bots": entries}) if json else "\n\n".join(texts)


def _fail(failures: list[BotError]) -> None:
    for failure in failures[:-1]:
        streams.tell(f"error: {failure}")
    if failures:
        raise failures[-1]
