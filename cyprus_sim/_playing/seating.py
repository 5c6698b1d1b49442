"""Who sits where, and how a bot is asked for one move."""

from collections.abc import Sequence

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed, plural, quoted, whole_number
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._bots.finding import bot
from cyprus_sim._engine import masks
from cyprus_sim._game.notation.names import checked_names
from cyprus_sim._game.record import PRONOUNS
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.one_table import ONLY_TABLE


class Seating:
    """The player, and the bots in turn from the next seat on, as often as it takes to fill the table.

    `names` are the player's, and then those of any seats that follow.
    """

    def __init__(self, rules: Rules, seat: int | str, bots: Sequence[str], names: Sequence[str] = ()) -> None:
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
        self.given = dict(zip([self.you, *self.others], _read_names(names, players), strict=False))
        # For records, by seat: everybody's name, or nobody's.
        self.names = checked_names(map(self._name_in_records, range(players))) if self.given else ()

    def _name_in_records(self, seat: int) -> str:
        if seat in self.given:
            return self.given[seat]
        try:
            return checked_names([f"{self.bots[seat].name} {seat}"])[0]
        except InputError:
            return f"bot {seat}"

    def short_name(self, seat: int, unnamed: str = "seat {}") -> str:
        return "you" if seat == self.you else self.given.get(seat) or unnamed.format(seat)

    def name(self, seat: int) -> str:
        """A seat's name, as it stands inside a sentence."""
        return self.short_name(seat) + (" (partner)" if seat == self.partner else "")

    def capitalised(self, seat: int) -> str:
        """A seat's name, as it starts a sentence. One that was given stays as it was typed."""
        return self.name(seat) if seat in self.given and seat != self.you else self.name(seat).capitalize()

    def subject(self, seats: Sequence[int], verb: str, singular: str = "") -> str:
        """The start of a sentence: "You pass", "Seat 2 passes", "Seats 1 and 4 win"."""
        if self.you in seats:
            rest = [self.name(seat) for seat in seats if seat != self.you]
            return f"{listed(['You', *rest], 'and')} {verb}"
        if len(seats) == 1:
            return f"{self.capitalised(seats[0])} {singular or verb + 's'}"
        if self.given.keys().isdisjoint(seats):
            return f"Seats {listed(seats, 'and')} {verb}"
        return f"{listed([self.capitalised(seats[0]), *map(self.name, seats[1:])], 'and')} {verb}"

    def sit_down(self, game: Game) -> None:
        """Starts each bot on a new match. A batch bot then remembers from hand to hand."""
        if not self._entrants:
            ready = {player: player._entrant(game.rules) for player in dict.fromkeys(self.bots.values())}
            self._entrants = {seat: ready[player] for seat, player in self.bots.items()}
        for entrant in dict.fromkeys(self._entrants.values()):
            entrant.begin(game._tables)

    def remind_bot(self, game: Game) -> None:
        """Shows a turn that is being played again to the bot whose turn it is, if that has a memory."""
        if game.turn in self._entrants and self._entrants[game.turn].has_memory:
            self.move_of_bot(game)

    def move_of_bot(self, game: Game) -> Move:
        """The move that the seat to play would make in a tournament. Raises `BotError` if it fails."""
        self._entrants[game.view().seat].checked_moves(game._tables, ONLY_TABLE)
        return masks.decode(int(game._tables["move"][0]))


def _read_names(typed: Sequence[str], players: int) -> tuple[str, ...]:
    """Commas may part several names."""
    names = checked_names(name for text in typed for name in text.split(","))
    if len(names) > players:
        raise InputError(
            f"{len(names)} names are too many for a table of {players}: give fewer, or raise --players"
        )
    for name in names[1:]:
        if name.lower() in PRONOUNS:
            raise InputError(f"a bot cannot be called {quoted(name)}: give your own name first")
    return names
