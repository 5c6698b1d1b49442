"""Entrants that ask a bot in an unusual way, which must not change its moves."""

import numpy as np

from cyprus_sim._base.errors import BotError
from cyprus_sim._bots import faults
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._checking.probes_kernels import swap_hidden
from cyprus_sim._engine.masks import TILES, encode
from cyprus_sim._engine.table import Numbers, Tables
from cyprus_sim._engine.view.python_views import view_of


class _Probe(Entrant):
    def __init__(self, entrant: Entrant) -> None:
        self.name = entrant.name
        self._entrant = entrant

    def begin(self, tables: Tables) -> None:
        self._entrant.begin(tables)

    def blame(self, tables: Tables, number: int) -> Exception:
        return self._entrant.blame(tables, number)


class AmongOtherTiles(_Probe):
    """Swaps the hidden tiles for each decision, and puts them back afterwards."""

    def decide(self, tables: Tables, numbers: Numbers) -> None:
        held, deck = tables["held"][numbers], tables["deck"][numbers]
        swap_hidden(tables, numbers, np.zeros(len(TILES), np.int8))
        self._entrant.decide(tables, numbers)
        tables["held"][numbers], tables["deck"][numbers] = held, deck


class InPlainPython(_Probe):
    """Asks through `Bot.choose`, which compiles nothing."""

    def __init__(self, entrant: Entrant, bot: Bot) -> None:
        super().__init__(entrant)
        self._bot = bot

    def decide(self, tables: Tables, numbers: Numbers) -> None:
        for number in numbers.tolist():
            try:
                tables["move"][number] = encode(self._bot.choose(view_of(tables, number)))
            except BotError as error:
                raise BotError(f"{error}; {faults.position(tables, number)}") from error
