"""Games played for their moves, and where two playings of them part.

Game `g` is deal `g // 2`: as in a tournament, a deal is played in more than one seating. The bot has from one
seat to all of them, and its companion the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from cyprus_sim._bots.driver import Driver
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.table import EVERYTHING, Numbers, Tables, new_tables
from cyprus_sim._engine.view.events import Event
from cyprus_sim._game.rules import Rules

SEATINGS = 2
MATCH_HANDS = 3  # a longer match is left unfinished

Histories: TypeAlias = dict[tuple[int, int], bytes]  # by game and hand: the event codes


@dataclass(frozen=True)
class Trial:
    rules: Rules
    in_matches: bool
    seed: int
    companion: Entrant

    def play(self, entrant: Entrant, games: Sequence[int], width: int | None = None) -> Histories:
        """Plays the games as one batch of `width` tables; by default, each has a table of its own."""
        tables = new_tables(self.rules, width or len(games), EVERYTHING)
        tables["seed"] = self.seed
        driver = Driver([entrant, self.companion], tables)
        histories = {}
        for start in range(0, len(games), len(tables)):
            live = self._seat(tables, np.array(games[start : start + len(tables)]))
            for hand in range(MATCH_HANDS if self.in_matches else 1):
                tables["hand"] = hand
                lockstep.deal_hands(tables, live, True)
                driver.play(live)
                lockstep.score_hands(tables, live, self.in_matches)
                ended = (tables[field][live] for field in ("game", "history", "events"))
                for game, history, events in zip(*ended, strict=True):
                    histories[int(game), hand] = history[:events].tobytes()
                live = live[tables["match_over"][live] == 0]
        return histories

    def difference(self, first: Histories, second: Histories) -> tuple[Event, Event, str] | None:
        """The earliest play in which `second` departs from `first`, and where that is."""
        for game, hand in sorted(second):
            if first[game, hand] != second[game, hand]:
                codes = (np.frombuffer(kept[game, hand], np.uint16).tolist() for kept in (first, second))
                one, other = next((Event(a), Event(b)) for a, b in zip(*codes, strict=False) if a != b)
                in_match = f", hand {hand}" if hand else ""
                return one, other, f"seed {self.seed}, deal {game // SEATINGS}{in_match}, seat {one.seat}"
        return None

    def _seat(self, tables: Tables, games: Numbers) -> Numbers:
        count, players = len(games), self.rules.players
        deals = games // SEATINGS
        tables["game"][:count] = games
        tables["deal"][:count] = deals
        tables["score"] = 0
        from_first_seat = (np.arange(players) - deals[:, None] // players) % players
        tables["entrant"][:count, :players] = from_first_seat > games[:, None] % players
        return np.arange(count, dtype=np.uint32)
