"""What a record says of the time before the lead: who won the last hand, and who drew for the double."""

import itertools
from collections import deque

from cyprus_sim._base.errors import IllegalMoveError, InputError
from cyprus_sim._base.words import plural
from cyprus_sim._game.notation.records import check_in_set
from cyprus_sim._game.notation.steps import read_draws
from cyprus_sim._game.record import Record, RecordStep
from cyprus_sim._game.rules import spare_tiles
from cyprus_sim._game.tiles import Tile

OPENING_RULES = {
    "any-double": "whoever holds the highest double opens, with a double",
    "highest-double": "whoever holds the highest double opens, with that double",
    "top-double": "whoever holds the set's top double opens, with that double",
    "first-double": "the first seat with a double opens with one, from the hand's number modulo the players",
    "any-tile": "the seat that is the hand's number modulo the players opens",
    "draw-for-double": "whoever was dealt the set's top double, or draws it, opens with that double",
    "last-winner": "the first seat with a double opens with one, from the last winner; "
    "in a match's first hand, whoever holds the highest double does",
}

Draws = list[Tile | None]  # `None` where the tile is not seen


def hand_and_last_winner(record: Record) -> tuple[int, int | None]:
    """A record that names the last winner is of a later hand, even if it does not say which."""
    if record.rules.opening != "last-winner":
        if record.first_seat is not None:
            raise InputError(
                "the last winner, or first seat, is named only under opening=last-winner: set that, or "
                'delete the line; otherwise the first seat follows from a line such as "hand 2"'
            )
        return record.hand, None
    if record.first_seat is not None:
        return max(record.hand, 1), record.first_seat
    if record.hand:
        raise InputError('under opening=last-winner, say who won the hand before, as in "last winner 2"')
    return 0, None


def split_off_draws(record: Record) -> tuple[Draws, list[RecordStep]]:
    """The tiles drawn for the top double, which is the last of them, and the record's other steps."""
    if record.rules.opening != "draw-for-double":
        return [], record.steps
    before_lead = list(itertools.takewhile(lambda step: step.kind in ("draw", "open"), record.steps))
    others = [step for step in before_lead if step.kind == "open"] + record.steps[len(before_lead) :]
    told = _in_drawing_order(record, [step for step in before_lead if step.kind == "draw"])
    top = Tile(record.rules.top_pip, record.rules.top_pip)
    if holders := [seat for seat, tiles in record.dealt.items() if top in tiles]:
        if told:
            raise IllegalMoveError(f"nobody draws before the lead, as seat {holders[0]} was dealt {top}")
        return [], others
    draws = told if record.boneyard is None else _from_boneyard(record.boneyard, top, told)
    if draws:
        draws[-1] = draws[-1] or top
        _check_draws(record, top, draws)
    elif record.is_whole:
        raise InputError(
            f'nobody was dealt {top}, so the seats draw for it in turn: add each draw, as in "seat '
            f'{drawer(record, 0)} draws 0-1"'
        )
    return draws, others


def drawer(record: Record, draws_before: int) -> int:
    """The seat that draws for the top double, after so many draws."""
    return (record.hand + draws_before) % record.rules.players


def _in_drawing_order(record: Record, steps: list[RecordStep]) -> Draws:
    """A step may give one draw, all of a seat's, or, if it names no seat, those of several seats in turn."""
    by_seat: list[deque[Tile | None]] = [deque() for _ in range(record.rules.players)]
    count = 0
    for step in steps:
        seat = drawer(record, count) if step.seat is None else step.seat
        for tile in read_draws(step.text, seat in record.dealt):
            by_seat[drawer(record, count) if step.seat is None else seat].append(tile)
            count += 1
    draws = []
    for seat in (drawer(record, number) for number in range(count)):
        if not by_seat[seat]:
            raise IllegalMoveError(
                f"before the lead the seats draw one tile each in turn, from seat {drawer(record, 0)}: "
                f"a draw by seat {seat} is missing"
            )
        draws.append(by_seat[seat].popleft())
    return draws


def _from_boneyard(boneyard: list[Tile], top: Tile, told: Draws) -> Draws:
    draws: Draws = list(boneyard[: boneyard.index(top) + 1])
    agrees = len(told) == len(draws) and all(
        tile in (None, drawn) for tile, drawn in zip(told, draws, strict=True)
    )
    if told and not agrees:
        raise IllegalMoveError(
            f"the draws before the lead must be the boneyard's first {plural(len(draws), 'tile')}, "
            f"up to {top}: correct them, or leave them out"
        )
    return draws


def _check_draws(record: Record, top: Tile, draws: Draws) -> None:
    if len(draws) > spare_tiles(record.rules):
        raise IllegalMoveError(
            f"{top} cannot be tile {len(draws)} of the boneyard: only "
            f"{plural(spare_tiles(record.rules), 'tile')} may be drawn, or the tiles are dealt again"
        )
    if draws[-1] != top or top in draws[:-1]:
        raise IllegalMoveError(f"the draws before the lead go on until {top} appears, and end with it")
    placed = {tile for tiles in record.dealt.values() for tile in tiles}
    for number, tile in enumerate(draws):
        seat = drawer(record, number)
        if tile is None:
            if seat in record.dealt:
                raise InputError(f'add the tiles that seat {seat} drew, as in "seat {seat} draws 0-1"')
            continue
        check_in_set(tile, record.rules)
        if tile in placed:
            raise IllegalMoveError(f"seat {seat} cannot draw {tile}: it is already in a hand")
        if seat not in record.dealt and tile != top:
            raise InputError(f'drawn tiles are never shown: write "seat {seat} draws", without the {tile}')
        placed.add(tile)
