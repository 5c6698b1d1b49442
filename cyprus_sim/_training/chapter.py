"""A training in a report."""

from cyprus_sim import features
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.command_lines import command_line
from cyprus_sim._chapters.reportable import Chapter
from cyprus_sim._document.figures import Summary
from cyprus_sim._game.rules import Rules
from cyprus_sim._held_out.commands import bot_argument, setting_flags
from cyprus_sim._training import display
from cyprus_sim._training.training_record import Record

_METHOD = (
    "A small neural network scores each legal move, and plays the best. At some of its decisions a copy of "
    "the table plays a near rival of that move, with the same hidden tiles, and both hands are played to "
    "their ends. The network learns by least squares that the gap between two scores is the gain that this "
    "showed. The curve is from test deals, the same at every point. The finding rests on other deals, held "
    "out until the end. Another processor, or another version of JAX, rounds otherwise and trains a "
    "slightly different network; a saved one plays the same everywhere."
)


def chapter(summary: Summary, record: Record, bots: BotArguments) -> Chapter:
    return Chapter(
        f"Training of {summary['bot']}",
        list(display.blocks(summary)),
        rules=[Rules(**summary["rules"])],
        method=[_METHOD],
        commands=[_command(record, bots)],
        version=record.version,
    )


def _command(record: Record, bots: BotArguments) -> str:
    settings = record.settings
    words = ["--field", "self"] if settings.self_play and settings.fields else []
    words += setting_flags(settings, bots, "A training")
    if settings.start:
        excuse = "A training does not keep its start."
        words += ["--start", bot_argument(settings.start, Rules(**settings.rules), bots, excuse)]
    else:
        words += ["--hidden", ",".join(map(str, settings.hidden))]
    for feature in settings.features:
        excuse = "The code of the features is in the training's bot.py."
        is_named = feature.name in features.__all__
        words += ["--feature", feature.name if is_named else bots.placeholder(feature.name, excuse)]
    return command_line("train", *words, "--out", f"again/{record.name}")
