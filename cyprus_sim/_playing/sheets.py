"""Who sits where, who holds what, and the score."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from cyprus_sim._base.terminal import printable
from cyprus_sim._base.words import listed, plural
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import Tile
from cyprus_sim._hand.diagram import seats_named
from cyprus_sim._hand.game import Game
from cyprus_sim._playing.screen import GLUE
from cyprus_sim._playing.seating import Seating
from cyprus_sim._playing.table_text import held_picture
from cyprus_sim._stats.objective import POINTS

Points = Sequence[int]  # of one hand, by seat


def side_by_side(rows: Iterable[tuple[str, Text | str]]) -> Table:
    """Labels, each with a text that folds beside it."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True, style="bold")
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def figures_table(headings: Sequence[str], rows: Iterable[Sequence[Text | str]], labels: int = 1) -> Table:
    """The columns after the first `labels` are flush right."""
    table = Table(box=None, pad_edge=False, padding=(0, 1), header_style="dim")
    for place, heading in enumerate(headings):
        table.add_column(heading, justify="left" if place < labels else "right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def points_heading(tally: str) -> str:
    return "penalty" if tally == "penalty" else "points"


def welcome(game: Game, seating: Seating) -> list[Text]:
    """The welcome leaves out the seed, from which every tile follows."""
    seats_of: dict[str, list[int]] = {}
    for seat in seating.others:
        seats_of.setdefault(printable(seating.bots[seat].name), []).append(seat)
    bots = "; ".join(f"{name} in {seats_named(seats)}" for name, seats in seats_of.items())
    partner = (
        "" if seating.partner is None else f", and {seating.short_name(seating.partner)} is your partner"
    )
    names = [f"{name} in seat {seat}" for seat, name in seating.given.items()]
    return [
        Text(f"Cyprus: {game.rules}. The match {_length(game)}.", "bold"),
        Text(f"You are seat {seating.you}{partner}. The bots are {bots}."),
        *([Text(f"Playing: {listed(names, 'and')}.")] if names else []),
        Text('Type a tile such as 3-5 to play it; * marks those that fit. Or type "help".'),
    ]


def tiles_in_play(view: View, seating: Seating) -> Table:
    """The others' counts in order of play, and the player's own tiles."""
    sizes = [f"{seating.name(seat)} has {view.seats[seat].size}" for seat in seating.others]
    counts = [words.replace(" ", GLUE) for words in sizes]
    held = held_picture(view.held, (move.tile for move in view.moves))
    return side_by_side(
        [
            ("Others", ", ".join(counts)),
            ("Boneyard", plural(view.boneyard_size, "tile") if view.boneyard_size else "empty"),
            ("Your tiles", held),
        ]
    )


def showdown(game: Game, seating: Seating, fives: Points) -> list[RenderableType]:
    """How the hand ended, and each seat's tiles, pips and points."""
    rules = game.rules
    columns: dict[str, Points] = {"pips": game._by_seat("pips_left")}
    if rules.fives != "off":
        columns["fives"] = fives
    columns[("pair's " if rules.teams else "") + points_heading(rules.tally)] = game.points
    table = figures_table(["", "tiles left", *columns], [], labels=2)
    for seat, tiles in enumerate(game.held):
        figures = [str(column[seat]) for column in columns.values()]
        style = "bold" if seat in game.winners else ""
        table.add_row(seating.name(seat), held_picture(tiles) or "-", *figures, style=style)

    blocks: list[RenderableType] = [Text(_ending(game, seating), "bold"), table]
    if rules.double_blank and any(Tile(0, 0) in tiles for tiles in game.held):
        blocks.append(Text(f"A 0-0 left in hand counts as {plural(rules.double_blank, 'pip')}."))
    if game.blocked and rules.spinner_pips == "opener":
        pips = next(event.move.pips for event in game.history if event.is_play)
        opener = seating.name(game.opener)
        blocks.append(Text(f"In a block, the spinner's {pips} pips also count against the opener: {opener}."))
    return blocks


def _ending(game: Game, seating: Seating) -> str:
    winners = game.winners
    is_shared = sum(side[0] in winners for side in seating.sides) > 1
    result = f"{seating.subject(winners, 'share' if is_shared else 'win')} the hand"
    if game.blocked:
        return f"The hand is blocked: nobody can play. {result}."
    out = seating.subject([game.held.index(())], "go", "goes")
    return f"{out} out. {result}." if game.rules.teams else f"{result} by going out."


def score_sheet(
    game: Game, seating: Seating, hands: Sequence[Points], width: int, last: int = 0
) -> list[Text]:
    """A row for each finished hand, or for the `last` few, and a column for each seat or pair."""
    rows = [(f"hand {number}", points) for number, points in enumerate(hands)]
    if 0 < last < len(rows) - 1:
        rows[:-last] = [("earlier", [sum(of_seat) for of_seat in zip(*hands[:-last], strict=True)])]
    if not game.hand_over and any(game.points):
        rows.append(("this hand", game.points))
    labels = ["seats" if game.rules.teams else "seat", *(label for label, _ in rows), "total"]
    columns = [
        [
            "+".join(seating.short_name(seat, unnamed="{}") for seat in side),
            *(str(points[side[0]] or "-") for _, points in rows),
            str(game.scores[side[0]]),
        ]
        for side in seating.sides
    ]
    margin = max(map(len, labels))
    cell = 2 + max(cell_len(text) for column in columns for text in column)
    count = max((width - margin) // cell, 1)
    lines = [Text(f"Score sheet: the match {_length(game)}", "bold")]
    for start in range(0, len(columns), count):
        for row, label in enumerate(labels):
            cells = "".join(_flush_right(column[row], cell) for column in columns[start : start + count])
            lines.append(Text(label.ljust(margin) + cells, "bold" if label == "total" else ""))
    return lines


def _flush_right(text: str, width: int) -> str:
    return " " * (width - cell_len(text)) + text


def _length(game: Game) -> str:
    rules = game.rules
    length = f"lasts {plural(rules.rounds, 'hand')}" if rules.rounds else f"is to {rules.target:,} points"
    return f"{length}, and the lowest score wins" if rules.tally == "penalty" else length


def scores_in_words(game: Game, seating: Seating) -> str:
    """Each side's score, best first."""
    sign = POINTS.under(game.rules).sign
    scores = []
    for side in sorted(seating.sides, key=lambda side: -sign * game.scores[side[0]]):
        names = [seating.short_name(seat) for seat in side]
        scores.append(f"{game.scores[side[0]]} for {listed(names, 'and')}")
    return ", ".join(scores)
