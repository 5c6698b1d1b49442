"""Names and numbers, as people type them."""

import difflib
import numbers
import re
import secrets
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from typing import TypeVar

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError

Value = TypeVar("Value")

_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9, "t": 10**12}
_NUMBER = re.compile(
    r"(?P<digits>[+-]?(?:\d{1,3}(?:,\d{3})+|\d+(?:_\d+)*)(?:\.\d+)?(?:e[+-]?\d{1,3})?)"
    r" ?(?P<multiple>[kmbgt]?)"
)
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def slug(name: str) -> str:
    """The one spelling of a name that may be typed in any letter case, with `-` or `_`."""
    return re.sub(r"[-_\s]+", "-", name.strip().lower())


def quoted(value: object) -> str:
    """A user's value inside a message: short, and on one line."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    text = " ".join(str(value).split())
    text = text if len(text) <= 60 else text[:57] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def listed(items: Iterable[object], last: str = "or") -> str:
    """The items as in a sentence: "a, b or c"."""
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def plural(count: int, noun: str) -> str:
    """A count with its noun: "1 hand", "2 matches"."""
    ending = "" if count == 1 else "es" if noun.endswith(("ch", "s")) else "s"
    return f"{count:,} {noun}{ending}"


def near_miss(typed: str, known: Iterable[str]) -> str | None:
    """The name that was likely meant, if `typed` is one misspelt or cut short."""
    by_slug = {slug(name).strip("-"): name for name in known}
    typed = slug(typed[:100]).strip("-")
    near = [name for name in by_slug if _is_near(typed, name)]
    nearest = difflib.get_close_matches(typed, near, n=1, cutoff=0.5)
    return by_slug[nearest[0]] if nearest else None


def _is_near(typed: str, name: str) -> bool:
    """Whether at most one letter in three is wrong, or `typed` starts one of the name's words."""
    shared = sum(block.size for block in difflib.SequenceMatcher(None, typed, name).get_matching_blocks())
    length = max(len(typed), len(name))
    return length - shared <= length // 3 or f"-{typed}" in f"-{name}"


def unknown(kind: str, name: object, known: Iterable[str], otherwise: str = "") -> InputError:
    """The error for a name that is not among `known`, with the one that was likely meant."""
    known = list(dict.fromkeys(known))
    if meant := near_miss(str(name), known):
        way_out = f'did you mean "{meant}"?'
    else:
        way_out = otherwise or (f"use {listed(known)}" if known else "there are none to set")
    return InputError(f"unknown {kind} {quoted(name)}; {way_out}")


def one_of(kind: str, name: object, known: Iterable[str]) -> str:
    """The member of `known` that `name` spells."""
    known = list(known)
    if isinstance(name, str):
        if name in known:
            return known[known.index(name)]
        for word in known:
            if slug(word) == slug(name):
                return word
    raise unknown(kind, name, known)


def by_name(kind: str, items: Iterable[tuple[object, Value]], known: Collection[str]) -> dict[str, Value]:
    """The values, each under its name as `known` spells it. No name may come twice."""
    values: dict[str, Value] = {}
    for typed, value in items:
        name = one_of(kind, typed, known)
        if name in values:
            raise InputError(f"the {kind} {name} is given twice; keep one")
        values[name] = value
    return values


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """A count given as 1000000, 1_000_000, 1,000,000, 1e6 or 1M, within its limits."""
    number = _as_decimal(value)
    if number is None or not number.is_finite() or number != number.to_integral_value():
        example = ", such as 1000000 or 1M" if most > 10**6 else f" from {least:,} to {most:,}"
        raise InputError(f"{name} must be a whole number{example}, not {quoted(value)}")
    if number < least:
        raise InputError(f"{name} must be at least {least:,}, not {quoted(value)}")
    if number > most:
        raise InputError(f"{name} must be at most {most:,}, not {quoted(value)}")
    return int(number)


def _as_decimal(value: object) -> Decimal | None:
    if isinstance(value, bool):
        return None
    if isinstance(value, numbers.Integral):
        return Decimal(int(value))
    if isinstance(value, numbers.Real):
        return Decimal(float(value))
    if isinstance(value, str) and len(value) < 40 and (match := _NUMBER.fullmatch(value.strip().lower())):
        return Decimal(re.sub("[,_]", "", match["digits"])) * _MULTIPLES[match["multiple"]]
    return None


def truth(name: str, value: object) -> bool:
    """A switch given as a bool or as a word such as "true" or "no"."""
    if isinstance(value, str):
        value = _TRUTH.get(slug(value), value)
    if isinstance(value, bool):
        return value
    if getattr(value, "shape", ()) == () and value in (0, 1):
        return bool(value)
    raise InputError(f"{name} must be true or false, not {quoted(value)}")


def seed_or_fresh(seed: object) -> int:
    """The given seed, checked; for `None`, a new one that is short enough to type again."""
    return secrets.randbelow(10**9) if seed is None else whole_number("seed", seed, 0, limits.SEED)


def check_version(files: str, version: object, ours: int) -> None:
    if version not in (ours, str(ours)) or isinstance(version, bool):
        raise InputError(
            f"this release reads {files} of version {ours}, not {quoted(version)}; "
            "correct the version, or upgrade cyprus-sim"
        )


def check_limits(settings: Mapping[str, object]) -> None:
    """A run checks these too, but only after the compiler's import, which can take a second."""
    for name, most in (("hands", limits.HANDS), ("matches", limits.HANDS), ("workers", limits.WORKERS)):
        if settings.get(name) is not None:
            whole_number(name, settings[name], 1, most)
    if isinstance(bots := settings.get("bots"), list | tuple):
        check_bot_count(len(bots))


def check_bot_count(count: int) -> None:
    if count > limits.BOTS:
        raise InputError(f"a tournament takes at most {limits.BOTS} bots, not {count}: split it")


def check_rounds(matches: int, rounds: int) -> None:
    if matches * rounds > limits.HANDS:
        raise InputError(
            f"{matches:,} matches of {rounds:,} rounds are over the limit "
            f"of {limits.HANDS:,} hands: play fewer"
        )
