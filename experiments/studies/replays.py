"""What a run's sums do not hold, such as the tiles in the boneyard: counted by playing its hands again."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

import pandas as pd

import cyprus_sim as cy

HEAVY = 12  # pips
MANY_DRAWS = 3
EARLY = 25  # tiles; no hand of five or more players ends sooner while the boneyard lasts
_COLUMNS = [
    *("tiles_played", "draws", "pips_left", "heavy_pips_left", "tiles_left", "heavy_tiles_left"),
    *("emptied", "early_tiles", "one"),
    *(f"{kind}_{count}" for kind in ("few", "many") for count in ("seats", "wins")),
    *(f"{kind}_{count}" for kind in ("single", "long") for count in ("turns", "fitting", "expected")),
]


def replayed(run: cy.Result) -> pd.DataFrame:
    """A row of counts for each deal of a run in which one bot has every seat."""
    same_hands: dict[str, Any] = {"rules": run.rules, "hands": run.deals, "seed": run.seed}
    plays = cy.decisions(run.bots[0], moves="chosen", forced=True, features=[], progress=False, **same_hands)
    assert isinstance(plays, pd.DataFrame)
    hands = [moves for _, moves in plays.groupby("deal")["move"]]
    rows = [_counts(cy.Game(run.rules, seed=run.seed, deal=deal), moves) for deal, moves in enumerate(hands)]
    counts = pd.DataFrame(rows, columns=_COLUMNS).fillna(0)
    stored = run.game.set_index("figure")["mean"]
    for figure in ("tiles_played", "draws"):
        if abs(counts[figure].mean() - stored[figure]) > 1e-9:
            raise AssertionError(f"the hands played again differ from the run in {figure}")
    return counts.astype("float32")


def _counts(game: cy.Game, moves: Iterable[str]) -> dict[str, float]:
    boneyard, unplayed = list(game.boneyard), {*game.boneyard, *(tile for held in game.held for tile in held)}
    for move in moves:
        game.play(move)
    counts: dict[str, float] = dict.fromkeys(_COLUMNS, 0) | {"one": 1}
    draws, drawn_now, wanted = Counter[int](), 0, list[int]()
    for event in game.history:
        if event.is_draw:
            del boneyard[0]
            draws[event.seat] += 1
            drawn_now, wanted = drawn_now + 1, list(event.open)
        elif event.is_play:
            unplayed.remove(event.move.tile)
            counts["tiles_played"] += 1
            counts["early_tiles"] += bool(boneyard) and counts["tiles_played"] <= EARLY
            if boneyard and (drawn_now == 1 or drawn_now >= MANY_DRAWS):
                kind = "single" if drawn_now == 1 else "long"
                counts[f"{kind}_turns"] += 1
                counts[f"{kind}_fitting"] += _share_fitting(boneyard, wanted)
                counts[f"{kind}_expected"] += _share_fitting(unplayed, wanted)
            drawn_now = 0
    counts["draws"], counts["emptied"] = draws.total(), not boneyard
    for seat, held in enumerate(game.held):
        kind, has_won = "many" if draws[seat] >= MANY_DRAWS else "few", seat in game.winners
        counts[f"{kind}_seats"] += 1
        counts[f"{kind}_wins"] += has_won / len(game.winners)
        for tile in () if has_won else held:
            for prefix in ("", "heavy_")[: 1 + (tile.pips >= HEAVY)]:
                counts[f"{prefix}pips_left"] += tile.pips
                counts[f"{prefix}tiles_left"] += 1
    return counts


def _share_fitting(tiles: Collection[cy.Tile], suits: list[int]) -> float:
    return sum(tile.low in suits or tile.high in suits for tile in tiles) / len(tiles)
