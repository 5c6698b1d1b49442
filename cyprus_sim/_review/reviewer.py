"""One hand's review, as plain data: a row for each choice, and one for each player."""

from collections.abc import Sequence
from typing import Any

from cyprus_sim._base.progress import Progress
from cyprus_sim._game.record import move_text
from cyprus_sim._game.rules import Rules
from cyprus_sim._review import luck
from cyprus_sim._review.costs import Judge, Judgement
from cyprus_sim._review.endings import result_of
from cyprus_sim._review.fallible_tables import FallibleTables
from cyprus_sim._review.played_hand import Play, PlayedHand
from cyprus_sim._review.settings import Settings
from cyprus_sim._review.tally import total
from cyprus_sim._stats.objective import Objective

Row = dict[str, Any]


class Reviewer:
    """A hand's figures do not depend on which other hands are reviewed."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._judge = Judge(settings)
        self._tables: dict[Rules, FallibleTables] = {}

    def review(self, hand: PlayedHand, seats: Sequence[int], progress: Progress) -> Row:
        """Of the seats given, whose tiles must be known. It takes `steps_of` steps of progress."""
        rules, objective = hand.record.rules, self.settings.objective
        judged: list[tuple[int, Judgement]] = []
        moves = []
        for play in choices_of(hand, seats):
            view = play.view
            judgement = self._judge.judge(view, play.move, rules)
            judged.append((view.seat, judgement))
            moves.append(_move_row(hand, play, judgement, objective))
            progress.advance(1)
        lucks = self._luck(hand, seats)
        progress.advance(1)
        players = []
        for seat in seats:
            own = total(judgement.changes[seat] for mover, judgement in judged if mover == seat)
            others = total(judgement.changes[seat] for mover, judgement in judged if mover != seat)
            row = {
                "player": hand.name(seat),
                "seat": seat,
                "result": result_of(hand, seat, objective),
                **lucks[seat]._asdict(),
                "own_moves": own,
                "others_moves": others if len(seats) == rules.players else None,
            }
            players.append(with_remainder(row))
        return {
            "record": hand.record.name,
            "hand": hand.record.hand,
            "rules": rules.to_dict(),
            "is_whole": hand.record.is_whole,
            "is_over": hand.is_over,
            "players": players,
            "moves": moves,
        }

    def _luck(self, hand: PlayedHand, seats: Sequence[int]) -> dict[int, luck.Luck]:
        rules, settings = hand.record.rules, self.settings
        if rules not in self._tables:
            self._tables[rules] = FallibleTables(rules, settings.rollout)
        return luck.luck_of(hand, seats, self._tables[rules], settings)


def choices_of(hand: PlayedHand, seats: Sequence[int]) -> list[Play]:
    """The plays of those seats that were not forced."""
    return [play for play in hand.plays if play.view.seat in seats and len(play.view.moves) > 1]


def steps_of(hand: PlayedHand, seats: Sequence[int]) -> int:
    """One for each choice, and one for the luck."""
    return len(choices_of(hand, seats)) + 1


def with_remainder(row: Row) -> Row:
    """A player's row, with what its other figures leave of the result."""
    if row["result"] is None:
        return {**row, "remainder": None}
    explained = sum(row[term]["mean"] for term in ("luck", "own_moves", "others_moves") if row[term])
    return {**row, "remainder": row["result"] - row["par"] - explained}


def _move_row(hand: PlayedHand, play: Play, judgement: Judgement, objective: Objective) -> Row:
    view = play.view
    is_lead = not view.played
    cost = total([judgement.changes[view.seat]], times=-objective.sign)
    return {
        "play": len(view.played) + 1,
        "line": play.line,
        "player": hand.name(view.seat),
        "seat": view.seat,
        "held": [str(tile) for tile in view.held],
        "open": [] if is_lead else sorted(view.open),
        "move": move_text(play.move, is_lead),
        "best": move_text(judgement.best, is_lead),
        "cost": cost,
        "is_slip": (cost["low"] or 0) > 0,
    }
