"""From what a user asks for to a `Plan`, with every refusal before anything is compiled."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import check_bot_count, check_rounds, plural, quoted, slug, truth, whole_number
from cyprus_sim._bots import finding
from cyprus_sim._bots.bot_lists import split_bots
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.finding import BotLike
from cyprus_sim._bots.naming import split_list
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.rules_file import RulesLike, resolve_rules
from cyprus_sim._stats.design import Design
from cyprus_sim._tournament.job import Plan

Bots: TypeAlias = BotLike | Iterable[BotLike]
Count: TypeAlias = int | float | str  # such as 1_000_000, 1e6 or "1M"

DEFAULT_BOTS = ("random", "heavy-first", "end-tracking", "draw-counting")
MOST_IN_FIELD = 32  # with `limits.BOTS`, under the 127 entrants that a table can number


def read_length(hands: Count | None, matches: Count | None, default_hands: int) -> tuple[int, bool]:
    """How many games to play, and whether they are matches."""
    if matches is None:
        return whole_number("hands", default_hands if hands is None else hands, 1, limits.HANDS), False
    if hands is not None:
        raise InputError("give either hands or matches, not both")
    return whole_number("matches", matches, 1, limits.HANDS), True


def check_length(games: int, in_matches: bool, rules: Rules) -> None:
    if in_matches:
        check_rounds(games, rules.rounds or 1)


def as_list(bots: Any) -> list[BotLike]:
    """One bot or many, as a list."""
    if bots is None:
        return []
    given = [bots] if is_one_bot(bots) else list(bots)
    check_bot_count(len(given))
    return given


def is_one_bot(bots: object) -> bool:
    return (
        not isinstance(bots, Iterable) or isinstance(bots, str | bytes | Mapping) or hasattr(bots, "choose")
    )


def distinct_names(given: Iterable[str]) -> tuple[str, ...]:
    """A second "echo" becomes "echo #2"."""
    names: list[str] = []
    for own_name in given:
        name, copies = own_name, 1
        while name in names:
            copies += 1
            name = f"{own_name} #{copies}"
        names.append(name)
    return tuple(names)


def design_for(
    bots: Bots | None,
    field: Bots | None,
    lineup: Bots | None,
    rules: RulesLike,
    players: int | str | None,
    seed: int,
    in_matches: bool,
    league: bool = False,
) -> tuple[Design, list[Bot]]:
    """The design, and its entrants' bots: those reported, then the field's distinct ones."""
    given = as_list(bots)
    league = truth("league", league)
    if league and (field is not None or lineup is not None):
        raise InputError("in a league each bot is the field in turn: give it without a field or a lineup")
    if league and len(given) == 1:
        raise InputError("a league needs at least two bots: name another")
    if lineup is None:
        seats = None
        resolved = resolve_rules(rules, players)
    else:
        given, seats = distinct_bots(lineup_seats(lineup, has_others=bool(given) or field is not None))
        resolved = _rules_for_lineup(rules, players, len(seats))
    if bots is not None and not given:
        raise InputError("the list of bots is empty: name at least one bot")
    reported = given or list(DEFAULT_BOTS)
    members, draws = read_field(field)
    found, twins = _find([*reported, *members])
    names = distinct_names(bot.name for bot in found[: len(reported)])
    member_names = distinct_names(bot.name for bot in found[len(reported) :])
    drawn_names = tuple(member_names[place] for place in draws)
    title = field_title(drawn_names) if members else None
    mixed_field = drawn_names if len(members) > 1 else ()
    design = Design(resolved, seed, names, in_matches, title, seats, league, twins, mixed_field=mixed_field)
    return design, found


def read_field(field: Any) -> tuple[list[BotLike], tuple[int, ...]]:
    """The distinct bots, and the places in them from which a side draws. Copies of one bot are no mix.

    A text may name several, with commas.
    """
    if field is None:
        return [], ()
    given = [field] if is_one_bot(field) else list(itertools.islice(field, MOST_IN_FIELD + 1))
    given = [name for item in given for name in (split_bots(item) if isinstance(item, str) else [item])]
    if not given or any(name is None or (isinstance(name, str) and not name.strip()) for name in given):
        raise InputError("the field, or a place in it, is empty: name a bot for it, such as heavy-first")
    if len(given) > MOST_IN_FIELD:
        raise InputError(f"a field names at most {MOST_IN_FIELD} bots, counting repeats: name fewer")
    members, draws = distinct_bots(given)
    return members, tuple(sorted(draws)) if len(members) > 1 else (0,)


def field_title(names: Iterable[str]) -> str:
    """Such as "tuned", or "2 x tuned + random"."""
    return " + ".join(name if count == 1 else f"{count} x {name}" for name, count in Counter(names).items())


def _find(given: Sequence[BotLike]) -> tuple[list[Bot], tuple[int, ...]]:
    """The bots, and their `Design.twins`."""
    found = [finding.bot(name) for name in given]
    keys = [_identity(name) for name in given]
    keys = [_identity(found[keys.index(key)]) for key in keys]
    has_twins = len(set(keys)) < len(keys)
    return found, tuple(map(keys.index, keys)) if has_twins else ()


def make_plan(design: Design, bots: Sequence[Bot]) -> Plan:
    """Compiles the bots."""
    return Plan(design, tuple(bot._entrant(design.rules) for bot in bots))


def lineup_seats(lineup: Bots, has_others: bool) -> list[BotLike]:
    """The bot of each seat."""
    if has_others:
        raise InputError("a lineup names every seat: give it without other bots or a field")
    seats = as_list(split_list(lineup) if isinstance(lineup, str) else lineup)
    if not seats or any(isinstance(name, str) and not name for name in seats):
        raise InputError(f"the lineup {quoted(lineup)} has an empty seat: name a bot for each, as in A,B,A,C")
    return seats


def distinct_bots(given: Sequence[BotLike]) -> tuple[list[BotLike], tuple[int, ...]]:
    """Each bot once, and where each of `given` is among those."""
    keys = [_identity(name) for name in given]
    distinct = list(dict.fromkeys(keys))
    return [given[keys.index(key)] for key in distinct], tuple(map(distinct.index, keys))


def _identity(name: BotLike) -> object:
    if isinstance(name, str | Path):
        text = str(name)
        return text if "." in text or ":" in text else slug(text)
    return name._identity() if isinstance(name, Bot) else id(name)


def _rules_for_lineup(rules: RulesLike, players: int | str | None, seats: int) -> Rules:
    """The lineup sets the table size, unless that was given."""
    if players is None and "players" not in (given := resolve_rules(rules))._given:
        try:
            return given.replace(players=seats)
        except InputError as error:
            raise InputError(f"the lineup has {plural(seats, 'seat')}, but {error}") from None
    resolved = resolve_rules(rules, players)
    if resolved.players != seats:
        raise InputError(
            f"the lineup has {plural(seats, 'seat')} and the table {resolved.players}: make them the same"
        )
    return resolved
