"""Hints, and the review of a hand. Both come from `advise`, given only the player's view."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from cyprus_sim._advice.advise import FEWEST_SAMPLES, advise
from cyprus_sim._base.words import listed, plural, whole_number
from cyprus_sim._bots.finding import bot
from cyprus_sim._document.figures import interval, number
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.record import move_text
from cyprus_sim._game.tiles import Move
from cyprus_sim._playing.sheets import figures_table, side_by_side
from cyprus_sim._playing.table_text import held_picture
from cyprus_sim._search.rollouts import MOST_SAMPLES
from cyprus_sim._stats.objective import PERCENT

Row = Mapping[str, Any]  # of one move, as in `Advice.to_dict()["moves"]`

_ROLLOUTS = 20_000  # for one position, shared among its moves
_MOST_REVIEWED = 3


class Choice(NamedTuple):
    view: View
    move: Move


class Coach:
    """A position always gets the same samples, so the review never finds fault with a hint."""

    def __init__(self, samples: int | str | None) -> None:
        self._samples = None
        if samples is not None:
            self._samples = whole_number("samples", samples, FEWEST_SAMPLES, MOST_SAMPLES)
        self._model = bot("expert")

    def hint(self, view: View) -> list[RenderableType]:
        if len(view.moves) == 1:
            return [Text(f"You have only one move: {_text(view, view.moves[0])}.")]
        rows = self._rows(view)
        best, *close = (row["move"] for row in rows if not row["is_worse"])
        doubt = f" The samples cannot tell it from {listed(close)}." if close else ""
        cells = [
            (row["move"], _percent(row["wins"]), _range(row["wins"]), number(row["points"]["mean"], 1))
            for row in rows
        ]
        return [
            Text.assemble((f"Hint: {best}.", "bold"), doubt),
            figures_table(("move", "wins", "95% interval", "points"), cells),
            Text(f"Chance to win this hand, if everybody goes on as {self._model.name}.", "dim"),
        ]

    def review(self, choices: Sequence[Choice]) -> list[RenderableType]:
        """The choices that the samples can tell from the best, dearest first."""
        choices = [choice for choice in choices if len(choice.view.moves) > 1]
        if not choices:
            return [Text("You never had a choice of moves.")]
        faults = []
        for view, move in choices:
            rows = self._rows(view)
            played = next(row for row in rows if row["move"] == _text(view, move))
            if played["is_worse"]:
                faults.append((view, played, rows[0]))
        count = plural(len(choices), "choice")
        if not faults:
            return [Text(f"You had {count}, and the samples show no better move.")]
        faults.sort(key=lambda fault: -fault[1]["gap"]["mean"])
        shown = f"; the {_MOST_REVIEWED} that cost most" if len(faults) > _MOST_REVIEWED else ""
        heading = f"You had {count}. On what you could see, {len(faults)} had a better move{shown}:"
        return [Text(heading), *(_fault(*fault) for fault in faults[:_MOST_REVIEWED])]

    def _rows(self, view: View) -> Sequence[Row]:
        samples = self._samples or _ROLLOUTS // len(view.moves)
        advice = advise(view, samples=samples, rollout=self._model, opponents=self._model, seed=0)
        rows: Sequence[Row] = advice.to_dict()["moves"]
        return rows


def _fault(view: View, played: Row, best: Row) -> Table:
    ends = f", with {listed(sorted(view.open), 'and')} open" if view.played else ", to lead"
    choice = Text.assemble(
        (played["move"], "red"),
        f" wins {_percent(played['wins'])}, and ",
        (best["move"], "green"),
        f" wins {_percent(best['wins'])}",
    )
    return side_by_side(
        [
            ("You held", held_picture(view.held) + ends),
            ("  played", choice),
            ("    cost", f"{_percent(played['gap'])} of hands (95% interval {_range(played['gap'])})"),
        ]
    )


def _text(view: View, move: Move) -> str:
    return move_text(move, is_lead=not view.played)


def _percent(figure: Row) -> str:
    return f"{number(figure['mean'], 1, PERCENT)}%"


def _range(figure: Row) -> str:
    return interval(figure, 1, PERCENT)
