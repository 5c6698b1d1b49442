"""The lines of a record that tell the play: "seat 1 draws 2, plays 3-5 on 3", or just "35 pass 56"."""

import re
from collections.abc import Iterator

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import quoted, whole_number
from cyprus_sim._game.record import RecordStep
from cyprus_sim._game.tile_spellings import NUMBERS
from cyprus_sim._game.tiles import MOVE, Tile, parse_tiles

ME = -1  # the seat of "I" or "you", until it is known

_VERBS = {
    "open": r"open(?:s|ed)?(?! with| ?[0-9\[])",
    "play": r"play(?:s|ed)?|leads?|led|open(?:s|ed)?(?: with)?",
    "draw": r"draws?|drew",
    "pass": r"(?:pass(?:es|ed)?|knock(?:s|ed)?)(?: on [0-9](?: (?:and|or) [0-9](?! ?[-|:/]? ?[0-9]))*)?",
}
_VERB = re.compile(
    f"(?:{'|'.join(f'(?P<{kind}>{words})' for kind, words in _VERBS.items())})(?![a-z])[: ]*(?:the )?"
)
# A bare number is a seat only before a word, or before a colon and a whole tile: "3:5" is a tile.
SEAT = re.compile(
    r"(?:seat ?(?P<named>[0-9]+)|(?:i|me|you)\b"
    r"|(?P<bare>[0-9])(?= [a-z]| ?: ?(?:[a-z\[]|[0-9](?: ?[-|/] ?|:)?[0-9])))[: ]*"
)
_DRAWN = re.compile(r"(?:(?:a|one)\b ?)?([^a-z,;.]*)(?:tiles?\b)?")
_COUNT = re.compile("([0-9]{1,2}) tiles")
_BETWEEN = re.compile(r"(?:[ ,;]|\.(?![0-9])|and\b|then\b)*")
_NUMBER = re.compile(
    r"(?:(?P<word>step|move|turn) ?)?\(?(?P<number>[0-9]{1,3})"
    r"(?(word)[.):]? |(?:\.?\) ?|\. ?|:? (?=seat ?[0-9]|(?:i|me|you)\b)))"
)
_LATER_NUMBER = re.compile(r"(?<!\bon)(?<!draws)(?<!draw)(?<!drew) \(?(?P<number>[0-9]{1,3})[.)] ")
_COULD_BE_TILE = re.compile(r"[0-9]{2}[. ]")
_COUNT_IN_WORDS = re.compile(rf"(draws?|drew) ({'|'.join(list(NUMBERS)[3:])})\b")
_STARTS = re.compile(rf"[0-9\[]|{SEAT.pattern}|{_VERB.pattern}")


class StepNumbers:
    """Takes the numbers off steps. "12." could be a tile, so it is a number only after one such as "1."."""

    def __init__(self) -> None:
        self._last: int | None = None

    def without(self, text: str) -> str:
        found = _NUMBER.match(text)
        if found is None or (self._last is None and _COULD_BE_TILE.match(text)):
            return text
        self._last = int(found["number"])
        return _LATER_NUMBER.sub(self._if_next, text[found.end() :])

    def _if_next(self, found: re.Match[str]) -> str:
        if int(found["number"]) - 1 != self._last:
            return found[0]
        self._last = int(found["number"])
        return ", "


def tells_play(text: str) -> bool:
    """Whether a line begins as a step does."""
    return bool(_STARTS.match(text, _after_gap(text, 0)))


def seat_in(match: re.Match[str]) -> int:
    """The seat of a match of `SEAT`."""
    digits = match["named"] or match["bare"]
    return ME if digits is None else whole_number("a seat", digits, 0, 99)


def read_steps(text: str, line: int) -> Iterator[RecordStep]:
    """The steps of a line that is in small letters, with single spaces."""
    text = _COUNT_IN_WORDS.sub(lambda draw: f"{draw[1]} {NUMBERS[draw[2]]}", text)
    place, drawer = _after_gap(text, 0), None
    while place < len(text):
        start, seat = place, None
        if named := SEAT.match(text, place):
            seat, place = seat_in(named), named.end()
        kind, detail = "play", ""
        if verb := _VERB.match(text, place):
            kind, place, seat = str(verb.lastgroup), verb.end(), seat if named else drawer
        if kind == "draw" and (drawn := _DRAWN.match(text, place)):
            detail, place = drawn[0] if _COUNT.fullmatch(drawn[0]) else drawn[1].strip(), drawn.end()
        elif kind == "play":
            move = MOVE.match(text, place)
            if move is None or _runs_on(text, move):
                raise _unreadable(text[start:])
            detail, place = move[0].strip(), move.end()
        yield RecordStep(line, seat, kind, detail)
        place, drawer = _after_gap(text, place), seat if kind == "draw" else None


def read_draws(text: str, are_seen: bool) -> list[Tile | None]:
    """A tile, or `None`, for each draw. Two bare digits are a tile where tiles are seen, else a count."""
    count = _COUNT.fullmatch(text)
    if count or re.fullmatch("[0-9]?" if are_seen else "[0-9]{0,2}", text):
        return [None] * whole_number("the number of tiles drawn", count[1] if count else text or 1, 1, 99)
    try:
        return list(parse_tiles(text))
    except InputError:
        raise InputError(
            f'{quoted(text)} is neither a count nor tiles; write "draws 2, plays 3-5" or "draws 0-1 3-5"'
        ) from None


def _after_gap(text: str, place: int) -> int:
    gap = _BETWEEN.match(text, place)
    return gap.end() if gap else place


def _runs_on(text: str, move: re.Match[str]) -> bool:
    """Whether the move is only the start of a longer word, as in "3-5-6" or "3-5 on 34"."""
    return move[0][-1] not in " ]" and text[move.end() : move.end() + 1] not in ("", *" ,;.[")


def _unreadable(text: str) -> InputError:
    return InputError(
        f'cannot read {quoted(re.split("[,;]", text)[0])}; write steps like "3-5", "seat 2 plays 3-5 on 3", '
        '"draws 2" or "pass"'
    )
