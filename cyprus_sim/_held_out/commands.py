"""The bots of a tuning, a training or an exploit in a report, and the flags that repeat its setting."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cyprus_sim._bots.about import About
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.describing import describe
from cyprus_sim._chapters.bot_arguments import BotArguments, built_in_bot
from cyprus_sim._chapters.command_lines import rules_flags
from cyprus_sim._game.rules import Rules
from cyprus_sim._held_out.records import BotVersion, Setting
from cyprus_sim._store.stored_bot import StoredBot


@dataclass(frozen=True)
class KnownBots:
    """What is known of a setting's `bots` beyond their versions. Each list is in their order, or is empty."""

    setting: Setting
    abouts: Sequence[About] = ()  # of a run that a call returned
    stored: Sequence[StoredBot] = ()  # of a run that was read from a folder, unless an early release made it
    folder: Path = Path()
    within: str = ""  # the folder, inside the run's, that has the files of `stored`

    @property
    def rules(self) -> Rules:
        return Rules(**self.setting.rules)

    def has_code_of(self, bot: BotVersion) -> bool:
        return bool(self.stored) or self._built_in(bot) is not None

    def argument(self, bot: BotVersion, bots: BotArguments) -> str:
        if self._built_in(bot):
            return bot.name
        if self.stored:
            return bots.of_stored(self.stored[self._place(bot)], self.rules, self.within)
        return bots.placeholder(bot.name)

    def about(self, bot: BotVersion) -> About:
        if self.abouts:
            return self.abouts[self._place(bot)]
        if self.stored:
            return self.stored[self._place(bot)].about(self.rules, self.folder / self.within)
        built_in = self._built_in(bot)
        return describe(built_in, self.rules) if built_in else About(bot.name, "", is_known=False)

    def setting_flags(self, bots: BotArguments) -> list[str]:
        setting = self.setting
        words = [word for field in setting.fields for word in ("--field", self.argument(field, bots))]
        words += [*rules_flags(self.rules), f"--{setting.unit}", str(setting.budget)]
        return [*words, "--seed", str(setting.seed), "--objective", setting.objective]

    def _place(self, bot: BotVersion) -> int:
        return self.setting.bots.index(bot)

    def _built_in(self, bot: BotVersion) -> Bot | None:
        built_in = built_in_bot(bot.name, self.rules)
        return built_in if built_in is not None and BotVersion.of(built_in) == bot else None
