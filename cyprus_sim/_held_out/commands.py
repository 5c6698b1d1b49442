"""The words of a command that repeats a tuning or a training."""

from cyprus_sim._chapters.bot_arguments import BotArguments, built_in_bot
from cyprus_sim._chapters.command_lines import rules_flags
from cyprus_sim._game.rules import Rules
from cyprus_sim._held_out.records import BotVersion, Setting


def bot_argument(bot: BotVersion, rules: Rules, bots: BotArguments, excuse: str) -> str:
    """`excuse` says why a bot that is not built in has only a placeholder."""
    built_in = built_in_bot(bot.name, rules)
    if built_in is not None and BotVersion.of(built_in) == bot:
        return bot.name
    return bots.placeholder(bot.name, excuse)


def setting_flags(setting: Setting, bots: BotArguments, run: str) -> list[str]:
    """`run` is as in "A tuning"."""
    rules = Rules(**setting.rules)
    words = []
    for field in setting.fields:
        words += ["--field", bot_argument(field, rules, bots, f"{run} does not keep the code of its field.")]
    words += [*rules_flags(rules), f"--{setting.unit}", str(setting.budget), "--seed", str(setting.seed)]
    return [*words, "--objective", setting.objective]
