"""A training in a report."""

from cyprus_sim import features
from cyprus_sim._base.words import listed
from cyprus_sim._bots.about import About
from cyprus_sim._bots.describing import describe
from cyprus_sim._chapters.bot_arguments import BotArguments, built_in_bot
from cyprus_sim._chapters.command_lines import command_line
from cyprus_sim._chapters.reportable import Chapter
from cyprus_sim._document.figures import Summary
from cyprus_sim._game.rules import Rules
from cyprus_sim._held_out.brief import brief
from cyprus_sim._held_out.commands import KnownBots
from cyprus_sim._training import display
from cyprus_sim._training.training_record import Record

_METHOD = (
    "A small neural network scores each legal move, and plays the best. At some of its decisions a copy of "
    "the table plays a near rival of that move, with the same hidden tiles, and both hands are played to "
    "their ends. The network learns by least squares that the gap between two scores is the gain that this "
    "showed. The curve is from test deals, the same all along it. The finding rests on other deals, held "
    "out until the end. Another processor, or another version of JAX, rounds otherwise and trains a "
    "slightly different network; a saved one plays the same everywhere."
)


def chapter(summary: Summary, record: Record, known: KnownBots, bots: BotArguments) -> Chapter:
    return Chapter(
        f"Training of {summary['bot']}",
        list(display.blocks(summary)),
        rules=[known.rules],
        method=[_METHOD],
        commands=[_command(record, known, bots)],
        version=record.version,
        bots=[_about_network(summary, record), *_about_others(record, known)],
        brief=brief(summary, f"Teaching {summary['bot']} to play", "Practice"),
    )


def _about_network(summary: Summary, record: Record) -> About:
    settings = record.settings
    rivals = [*(["itself"] if settings.self_play else []), *summary["trained_against"]]
    plain = (
        f"A small neural network, which follows no written rule. It learnt to play for {settings.objective} "
        f"against {listed(rivals, 'and')}, on a budget of {settings.budget:,} {settings.unit}."
    )
    size = f"It has hidden layers of {listed(settings.hidden, 'and')} units"
    return About(record.name, plain, f"{size}, and was trained for {Rules(**settings.rules)}.")


def _about_others(record: Record, known: KnownBots) -> list[About]:
    """After self-play alone, it is measured against a built-in bot."""
    settings = record.settings
    yardsticks = [] if settings.fields else [built_in_bot(name, known.rules) for name in record.yardsticks]
    given = [known.about(bot) for bot in (*settings.fields, settings.start) if bot]
    return [*given, *(describe(bot, known.rules) for bot in yardsticks if bot)]


def _command(record: Record, known: KnownBots, bots: BotArguments) -> str:
    settings = record.settings
    words = ["--field", "self"] if settings.self_play and settings.fields else []
    words += known.setting_flags(bots)
    if settings.start:
        words += ["--start", known.argument(settings.start, bots)]
    else:
        words += ["--hidden", ",".join(map(str, settings.hidden))]
    for feature in settings.features:
        is_named = feature.name in features.__all__
        words += ["--feature", feature.name if is_named else known.argument(feature, bots)]
    return command_line("train", *words, "--out", f"again/{record.name}")
