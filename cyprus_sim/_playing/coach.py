"""Hints, which come from `advise`, and the player's part of each hand's `review`."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from cyprus_sim._advice.advise import advise
from cyprus_sim._base.progress import Progress
from cyprus_sim._base.words import listed, plural
from cyprus_sim._document.figures import Figure, Summary, interval, number
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.notation import parse_record
from cyprus_sim._game.record import move_text
from cyprus_sim._game.tiles import parse_tiles
from cyprus_sim._hand.game import Game
from cyprus_sim._playing.sheets import figures_table, points_heading, side_by_side
from cyprus_sim._playing.table_text import held_picture
from cyprus_sim._review.played_hand import follow
from cyprus_sim._review.reviewer import Reviewer, Row
from cyprus_sim._review.settings import read_settings
from cyprus_sim._review.summary import summarise
from cyprus_sim._stats.objective import PERCENT

_ROLLOUTS = 20_000  # for one position, shared among its moves
_MOST_SHOWN = 3  # of a hand's slips
_PARTS_OF_LUCK = {"own_tiles": "your tiles", "hidden_tiles": "the others' tiles", "draws": "the draws"}


class Coach:
    """The review picks the best move from a hint's own samples, so it never finds fault with a hint."""

    def __init__(self, samples: int | str | None) -> None:
        self._settings = read_settings(samples)._replace(rollouts=_ROLLOUTS)
        self._reviewer = Reviewer(self._settings)
        self._hands: dict[int, Row] = {}  # by number: the review of its latest ending

    def hint(self, view: View) -> list[RenderableType]:
        if len(view.moves) == 1:
            return [Text(f"You have only one move: {move_text(view.moves[0], is_lead=not view.played)}.")]
        settings = self._settings
        advice = advise(
            view,
            samples=settings.samples_to_pick(view),
            rollout=settings.rollout,
            opponents=settings.opponents,
            reading=settings.reading,
            seed=settings.seed,
        )
        rows = advice.to_dict()["moves"]
        best, *close = (row["move"] for row in rows if not row["is_worse"])
        doubt = f" The samples cannot tell it from {listed(close)}." if close else ""
        cells = [
            (row["move"], _percent(row["wins"]), _range(row["wins"]), number(row["points"]["mean"], 1))
            for row in rows
        ]
        return [
            Text.assemble((f"Hint: {best}.", "bold"), doubt),
            figures_table(("move", "wins", "95% interval", points_heading(view.rules.tally)), cells),
            Text(f"Chance to win this hand, if everybody goes on as {settings.rollout.name}.", "dim"),
        ]

    def review(self, game: Game, seat: int) -> list[RenderableType]:
        """The slips of a hand that has just ended, dearest first, and its luck."""
        hand = follow(parse_record(game.to_record()))
        self._hands[game.hand] = self._reviewer.review(hand, [seat], Progress(None, "steps", shown=False))
        player = self._player_in([self._hands[game.hand]])
        return [
            Text(_verdict(player)),
            *map(_slip, player["slips"][:_MOST_SHOWN]),
            Text(_luck(player["account"])),
        ]

    def review_of_match(self) -> Text:
        player = self._player_in(list(self._hands.values()))
        account = player["account"]
        return Text(
            f"You won {number(account['result'], 1, PERCENT)}% of the hands, where par is "
            f"{number(account['par'], 1, PERCENT)}%. In percentage points, your moves cost "
            f"{number(player['cost']['mean'], 1, PERCENT)}, with {plural(len(player['slips']), 'slip')}, and "
            f"your luck was {_signed(account['luck'])}."
        )

    def _player_in(self, hands: Sequence[Row]) -> Summary:
        player: Summary = summarise(hands, self._settings)["players"][0]
        return player


def _verdict(player: Summary) -> str:
    if not player["choices"]:
        return "You never had a choice of moves."
    count, slips = plural(player["choices"], "choice"), len(player["slips"])
    if not slips:
        return f"You had {count}, and the samples show no better move."
    shown = f"; the {_MOST_SHOWN} that cost most" if slips > _MOST_SHOWN else ""
    return f"You had {count}. On what you could see, {slips} had a better move{shown}:"


def _slip(slip: Summary) -> Table:
    ends = f", with {listed(slip['open'], 'and')} open" if slip["open"] else ", to lead"
    return side_by_side(
        [
            ("You held", held_picture(parse_tiles(slip["held"])) + ends),
            ("  played", Text.assemble((slip["move"], "red"), ", and better was ", (slip["best"], "green"))),
            ("    cost", f"{_percent(slip['cost'])} of hands (95% interval {_range(slip['cost'])})"),
        ]
    )


def _luck(account: Summary) -> str:
    parts = [
        f"{_signed(account[part])} from {words}"
        for part, words in _PARTS_OF_LUCK.items()
        if account[part]["se"]
    ]
    luck = f"Luck moved your chance to win by {_signed(account['luck'])} percentage points"
    return f"{luck}: {listed(parts, 'and')}." if parts else f"{luck}."


def _percent(figure: Figure) -> str:
    return f"{number(figure['mean'], 1, PERCENT)}%"


def _signed(figure: Figure) -> str:
    """Without decimals, which the samples of luck do not support."""
    return number(figure["mean"], 0, PERCENT, sign="+")


def _range(figure: Figure) -> str:
    return interval(figure, 1, PERCENT)
