"""A tuning in a report."""

from pathlib import Path

from cyprus_sim._base.files import read_text
from cyprus_sim._chapters.bot_arguments import BotArguments, source_code
from cyprus_sim._chapters.command_lines import command_line
from cyprus_sim._chapters.reportable import Chapter, some_of
from cyprus_sim._document.blocks import Collapsed
from cyprus_sim._document.figures import Summary, decimals, games, gap_interval, margin, number, side_of
from cyprus_sim._game.rules import Rules
from cyprus_sim._held_out.commands import bot_argument, setting_flags
from cyprus_sim._stats.objective import WINS, objective_of
from cyprus_sim._tuning import display
from cyprus_sim._tuning.tuning_record import Record, Settings

_METHOD = (
    "The search is CMA-ES. In each generation, the candidates take every seat in turn against the field, on "
    "fresh deals that they share. The result is the average of the later generations' centres, as the best "
    "candidate seen is mostly the luckiest. Start and result then play the same held-out deals, and the "
    "finding rests on those alone. The gain holds for this field and these rules."
)


def chapter(summary: Summary, record: Record, bot_file: Path | None, bots: BotArguments) -> Chapter:
    source = []
    if bot_file and bot_file.suffix in (".py", ".toml") and bot_file.is_file():
        code = source_code(bot_file.name, read_text(bot_file))
        source.append(Collapsed(f"The file {bot_file.name}", [code]))
    return Chapter(
        f"Tuning of {summary['bot']}",
        list(display.blocks(summary, source)),
        abstract(summary),
        [Rules(**summary["rules"])],
        method=[_METHOD],
        commands=[_command(record.settings, bots)],
        version=record.version,
    )


def abstract(summary: Summary) -> str:
    name, trial = summary["bot"], summary["held_out"]
    gain = trial["difference"]
    if margin(gain) is None:
        return f"Too small to tell: the held-out deals give no interval for the tuning of {name}."
    effects = {1: f"{name} better", -1: f"{name} worse", 0: f"no clear difference to {name}"}
    objective = objective_of(summary)
    scale = objective.scale
    places = max(decimals([gain], scale), 1)
    start, result = (number(trial[key]["mean"], places, scale) for key in ("start", "result"))
    change = number(gain["mean"], places, scale, sign="+")
    if objective == WINS:
        scores = f"wins {result}% of its {games(summary)}, and the start {start}%"
        unit = WINS.unit
    else:
        scores = f"scores {result} {objective.unit}, and the start {start}"
        unit = "points"
    return (
        f"Tuning made {effects[objective.sign * side_of(gain, 0)]} against {some_of(summary['fields'])}. "
        f"On deals never trained on, the result {scores}: a change of {change} {unit} "
        f"(95% interval {gap_interval(gain, places, scale)})."
    )


def _command(settings: Settings, bots: BotArguments) -> str:
    rules = Rules(**settings.rules)
    words = [
        bot_argument(
            settings.bot, rules, bots, "A tuning does not keep the code of its start (the bot before tuning)."
        )
    ]
    words += setting_flags(settings, bots, "A tuning")
    words += ["--parameters", ",".join(settings.parameters)]
    return command_line("tune", *words)
