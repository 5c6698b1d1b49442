"""Who sits where, and how a bot is asked for one move."""

from collections.abc import Sequence

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed, plural, whole_number
from cyprus_sim._bots.contract import Entrant
from cyprus_sim._bots.finding import bot
from cyprus_sim._engine import masks
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.one_table import ONLY_TABLE


class Seating:
    """The player, and the bots in turn from the next seat on, as often as it takes to fill the table."""

    def __init__(self, rules: Rules, seat: int | str, bots: Sequence[str]) -> None:
        players = rules.players
        self.you = whole_number("seat", seat, 0, players - 1)
        if len(bots) >= players:
            raise InputError(
                f"a table of {players} has room for you and {plural(players - 1, 'bot')}, not {len(bots)}: "
                "name fewer, or raise --players"
            )
        found = {name: bot(name) for name in dict.fromkeys(bots)}
        self.others = [(self.you + step) % players for step in range(1, players)]
        self.bots = {seat: found[bots[place % len(bots)]] for place, seat in enumerate(self.others)}
        self.sides = [tuple(range(side, players, sides(rules))) for side in range(sides(rules))]
        self.partner = (self.you + sides(rules)) % players if rules.teams else None
        self._entrants: dict[int, Entrant] = {}

    def name(self, seat: int) -> str:
        """A seat's name, as it stands inside a sentence."""
        if seat == self.you:
            return "you"
        return f"seat {seat} (partner)" if seat == self.partner else f"seat {seat}"

    def subject(self, seats: Sequence[int], verb: str, singular: str = "") -> str:
        """The start of a sentence: "You pass", "Seat 2 passes", "Seats 1 and 4 win"."""
        if self.you in seats:
            rest = [self.name(seat) for seat in seats if seat != self.you]
            return f"{listed(['You', *rest], 'and')} {verb}"
        if len(seats) > 1:
            return f"Seats {listed(seats, 'and')} {verb}"
        return f"{self.name(seats[0]).capitalize()} {singular or verb + 's'}"

    def sit_down(self, game: Game) -> None:
        """Makes each bot ready once, so that a batch bot remembers from hand to hand."""
        ready = {player: player._entrant(game.rules) for player in dict.fromkeys(self.bots.values())}
        for entrant in ready.values():
            entrant.begin(game._tables)
        self._entrants = {seat: ready[player] for seat, player in self.bots.items()}

    def move_of_bot(self, game: Game) -> Move:
        """The move that the seat to play would make in a tournament. Raises `BotError` if it fails."""
        self._entrants[game.view().seat].checked_moves(game._tables, ONLY_TABLE)
        return masks.decode(int(game._tables["move"][0]))
