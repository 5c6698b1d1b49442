"""`cyprus check`."""

from typer import Context

import cyprus_sim
from cyprus_sim._base.errors import BotError
from cyprus_sim._base.words import seed_or_fresh
from cyprus_sim._cli import flags, streams
from cyprus_sim._cli.answers import as_json
from cyprus_sim._cli.flags import Text, Texts, argument, flag


def check(
    context: Context,
    bots: list[str] = argument("BOT"),
    rules: Text = flags.RULES,
    players: Text = flag("--players N", "Only this table size."),
    settings: Texts = flags.SETTINGS,
    deals: Text = flag("--deals N", "The size of the sample. Default: a few seconds' worth."),
    seed: Text = flags.SEED,
    json: bool = flags.JSON,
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
    chosen = flags.chosen_rules(rules, players, settings) if rules is not None or settings else None
    found = [cyprus_sim.bot(name) for name in bots]
    shared_seed = seed_or_fresh(seed)
    texts, entries, failures = [], [], []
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
    return as_json({"passed": not failures, "bots": entries}) if json else "\n\n".join(texts)


def _fail(failures: list[BotError]) -> None:
    for failure in failures[:-1]:
        streams.tell(f"error: {failure}")
    if failures:
        raise failures[-1]
