"""Candidates at the table. Those of a function share one reading of its code, which is the slow part."""

from cyprus_sim._bots.contract import Bot, Entrant
from cyprus_sim._bots.function_bot import FunctionBot
from cyprus_sim._bots.function_entrant import FunctionEntrant, with_parameters
from cyprus_sim._engine.deciders import Decider
from cyprus_sim._game.rules import Rules


class Entrants:
    """Makes the entrants of one bot's copies, which differ only in numbers."""

    def __init__(self, bot: Bot, rules: Rules) -> None:
        self._rules, self._first = rules, bot._entrant(rules)
        self._models = {_types(bot): self._first}

    def of(self, bot: Bot) -> Entrant:
        if not isinstance(bot, FunctionBot):
            return bot._entrant(self._rules)
        if (types := _types(bot)) not in self._models:
            self._models[types] = bot._entrant(self._rules)
        return _Twin(bot, self._models[types], self._first.warning)


class _Twin(FunctionEntrant):
    """Runs its model's machine code, on numbers of its own."""

    def __init__(self, bot: FunctionBot, model: Entrant, warning: str | None) -> None:
        super().__init__(bot.name, bot._function, bot._scores, dict(bot.parameters), bot._home)
        self.runs_outside_python = model.runs_outside_python
        self._model, self.extras, self.warning = model, model.extras, warning
        self.values = with_parameters(self._function, self._scores, self._parameters)[1]

    def decider(self) -> Decider:
        return self._model.decider()


def _types(bot: Bot) -> tuple[type, ...]:
    return tuple(map(type, bot.parameters.values()))
