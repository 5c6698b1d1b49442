"""A tuning in a report."""

from pathlib import Path

from cyprus_sim._base.files import read_text
from cyprus_sim._bots.about import About
from cyprus_sim._bots.describing import describe, describe_source
from cyprus_sim._bots.weights_bot import WeightsBot, read_weights_bot
from cyprus_sim._chapters.bot_arguments import BotArguments, source_code
from cyprus_sim._chapters.command_lines import command_line
from cyprus_sim._chapters.portable import Portable
from cyprus_sim._chapters.reportable import Chapter, some_of
from cyprus_sim._document.blocks import Block, Collapsed
from cyprus_sim._document.figures import Summary, decimals, games, gap_interval, margin, number, side_of
from cyprus_sim._held_out.brief import brief
from cyprus_sim._held_out.commands import KnownBots
from cyprus_sim._stats.objective import WINS, objective_of
from cyprus_sim._tuning import display
from cyprus_sim._tuning.tuning_record import Record, Settings

_METHOD = (
    "The search is CMA-ES. In each generation, the candidates take every seat in turn against the field, on "
    "fresh deals that they share. The result is the average of the later generations' centres, as the best "
    "candidate seen is mostly the luckiest. Start and result then play the same held-out deals, and the "
    "finding rests on those alone. The gain holds for this field and these rules."
)


def chapter(
    summary: Summary, record: Record, known: KnownBots, bot_file: Path | None, bots: BotArguments
) -> Chapter:
    settings = record.settings
    sources = _sources(bot_file, settings)
    start = known.argument(settings.bot, bots) if known.has_code_of(settings.bot) or not sources else None
    words = [start or _start_from_result(record, bots), *known.setting_flags(bots)]
    return Chapter(
        f"Tuning of {summary['bot']}",
        list(display.blocks(summary)),
        abstract(summary),
        [known.rules],
        method=[_METHOD],
        commands=[command_line("tune", *words, "--parameters", ",".join(settings.parameters))],
        version=record.version,
        sources=sources,
        bots=[_about_start(known, settings, bot_file), *map(known.about, settings.fields)],
        brief=brief(summary, f"Fine-tuning {summary['bot']}", "Adjusting its numbers by trial and error"),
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
        unit = objective.unit
    return (
        f"Tuning made {effects[objective.sign * side_of(gain, 0)]} against {some_of(summary['fields'])}. "
        f"On deals never trained on, the result {scores}: a change of {change} {unit} "
        f"(95% interval {gap_interval(gain, places, scale)})."
    )


def _sources(bot_file: Path | None, settings: Settings) -> list[Block]:
    if not (bot_file and bot_file.suffix in (".py", ".toml") and bot_file.is_file()):
        return []
    text = read_text(bot_file)
    if bot_file.suffix == ".py":
        text = Portable(text, [file.path for file in settings.bot.files]).source
    return [Collapsed(f"{bot_file.name}: the tuned bot", [source_code(bot_file.name, text)])]


def _start_from_result(record: Record, bots: BotArguments) -> str:
    """Early releases kept only the tuned bot, which is the start but for the parameters that were tuned."""
    assert record.outcome is not None
    beside = ", with the run's folder files beside it" if record.settings.bot.files else ""
    bots.note(f"Save {record.outcome.file} from below{beside}. The command gives it its first values again.")
    values = ", ".join(f"{name}={value!r}" for name, value in record.settings.start.items())
    return f"{record.outcome.file}({values})"


def _about_start(known: KnownBots, settings: Settings, bot_file: Path | None) -> About:
    about = known.about(settings.bot)
    if about.is_known or not (bot_file and bot_file.is_file()):
        return about
    if bot_file.suffix == ".py":
        return describe_source(about.name, read_text(bot_file), {}, known.rules)
    if bot_file.suffix == ".toml":
        weights = {**read_weights_bot(bot_file).parameters, **settings.start}
        return describe(WeightsBot(about.name, weights), known.rules)
    return about
