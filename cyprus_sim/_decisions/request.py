"""Which rows and columns a table of decisions has."""

from collections.abc import Sequence
from dataclasses import dataclass

from cyprus_sim import features as all_features
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import one_of, quoted, truth
from cyprus_sim._keys.reading import Key, read_keys

LEGAL, CHOSEN = "legal", "chosen"
_PLACE = ("decision", "seed", "deal", "seat", "plays", "tiles_played", "phase", "move")
_IN_MATCHES = ("game", "hand")
_OUTCOMES = ("game", "held", "score", "win", "points")


@dataclass(frozen=True)
class Request:
    """It is plain data: a stored run's settings. Each list has an entry for each feature."""

    moves: str
    forced: bool
    outcomes: bool
    features: list[str]
    ready_made: list[str | None]

    def own_columns(self, in_matches: bool) -> list[str]:
        """Those before the features."""
        names = [*_PLACE, *(_IN_MATCHES if in_matches else ()), *(_OUTCOMES if self.outcomes else ())]
        return list(dict.fromkeys([*names, "match_win"] if in_matches and self.outcomes else names))

    def headings(self, bots: Sequence[str], in_matches: bool) -> list[str]:
        """Every feature's name is kept free, so that a bot's heading does not depend on those asked for."""
        taken = {*self.own_columns(in_matches), *all_features.__all__, *self.features}
        headings = [name.encode(errors="replace").decode() for name in bots]
        for place, name in enumerate(headings):
            if name in taken:
                while name in taken or name in headings:
                    name = f"bot {name}"
                headings[place] = name
        return headings


def read_request(
    features: object, moves: object, forced: object, outcomes: object, in_matches: bool
) -> tuple[Request, list[Key]]:
    keys = read_keys(all_features.__all__ if features is None else features, "feature")
    request = Request(
        one_of("value of moves", moves, (LEGAL, CHOSEN)),
        truth("forced", forced),
        truth("outcomes", outcomes),
        [key.name for key in keys],
        [key.ready_made for key in keys],
    )
    for key in keys:
        if key.name in request.own_columns(in_matches):
            raise InputError(
                f"the table has its own column {quoted(key.name)}: give the feature another name"
            )
        if key.bins:
            raise InputError(f"the feature {quoted(key.name)} has bins: leave them out, and use pandas.cut")
    return request, keys
